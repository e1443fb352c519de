import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { expect, it, onTestFinished } from 'vitest';
import { loadEffect } from '../../../modules';
import { folderWith, whitePng } from '../../support/effect-files';
import { nest, textOf } from '../nesting/library';

function createScene() {
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 1, -8), scene);
  return scene;
}

const at = folderWith({
  'spell.vfx': textOf({
    parameters: [{ name: 'force', type: 'number', default: 2, min: 0, max: 10 }],
    systems: [
      { name: 'Aura', main: { duration: 5 }, emission: { rateOverTime: 0 } },
      nest('Left', 'parts/step.vfx', { bindings: { power: 'force' } }, { main: { stopOn: 'halt' } }),
      nest('Right', 'parts/step.vfx', { playback: 'once' }, { main: { startDelay: 0.1 } }),
    ],
  }),
  'parts/step.vfx': textOf({
    parameters: [{ name: 'power', type: 'number', default: 1, min: 0, max: 10 }],
    cues: [{ name: 'thud' }],
    systems: [
      {
        name: 'Dust',
        main: { duration: 0.5 },
        emission: { rateOverTime: 0, bursts: [{ count: { expression: 'power' } }] },
        material: { texture: 'dot.png' },
      },
    ],
  }),
  'parts/dot.png': whitePng,
  'lost.vfx': textOf({ systems: [nest('Hit', 'gone.vfx')] }),
  'self.vfx': textOf({ systems: [nest('Again', 'self.vfx')] }),
});

it('loads nested effects and their textures, which a game sets, hears and signals by name', async () => {
  const paths: unknown[] = [];
  const prefab = await loadEffect(at('spell.vfx'), createScene(), { resolveUrl: (_, path) => void paths.push(path) });
  expect([paths, prefab.warnings]).toEqual([[undefined, 'parts/step.vfx', 'parts/dot.png'], []]);
  const spell = prefab.instantiate({ manualClock: true, parameters: { force: 3, Right_power: 7 } });
  let thuds = 0;
  spell.onCue(() => void thuds++);
  spell.play();
  await spell.whenReady();
  const counts = () => ['Left/Dust', 'Right/Dust'].map((name) => spell.system(name).alive);
  spell.advance(1.2);
  // Each cue keeps to the loop of its own effect, and not to Aura's.
  expect([counts(), thuds]).toEqual([[9, 7], 4]);
  spell.signal('halt');
  spell.advance(1);
  expect([counts(), thuds]).toEqual([[9, 7], 4]);
});

it('names a missing file and a cycle', async () => {
  const scene = createScene();
  await expect(loadEffect(at('lost.vfx'), scene)).rejects.toThrow(/lost\.vfx: Hit: there is no file at .*gone\.vfx/);
  await expect(loadEffect(at('self.vfx'), scene)).rejects.toThrow('form a cycle: self.vfx → self.vfx.');
});
