import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadEffect } from '../../../modules';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';

const game = useGames();
const waitedFor = ['createRenderPipeline', 'createComputePipeline'] as const;
const compiling = [...waitedFor, 'createRenderPipelineAsync', 'createShaderModule'] as const;

/** Gives a function that lists the calls made since. */
function watch(methods: readonly (keyof GPUDevice)[]) {
  const spies = methods.map((name) => vi.spyOn(GPUDevice.prototype as any, name));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  return () => spies.flatMap((spy, i) => spy.mock.calls.map(([{ label }]: any) => `${methods[i]} ${label}`));
}

/** A lit wall behind the origin, and an instance of it. */
async function furnished(...options: Parameters<typeof game>) {
  const played = game(...options);
  const { scene } = played;
  new HemisphericLight('sky', Vector3.Up(), scene);
  const wall = CreateBox('wall', { size: 3 }, scene);
  wall.position.z = 3;
  wall.material = new StandardMaterial('stone', scene);
  wall.createInstance('other wall').position.set(4, 0, 3);
  return played;
}

const lamp = square({ material: { blend: 'additive' }, lights: { ratio: 1, maxLights: 1 } });
const smoke = square({ material: { texture: '', softDistance: 1 }, trails: {}, renderer: { renderMode: 'stretch' } });
const haze = [
  square({ material: { blend: 'distortion' } }),
  { ...square({ material: { resolutionScale: 0.5 } }), name: 'Fog' },
];

describe('after preload, a first spawn compiles nothing', () => {
  it.each([
    ['cpu', [lamp, smoke, haze], false],
    ['gpu', [haze, smoke, lamp], true],
  ] as const)(
    'on the %s, in either order, with or without a post-process',
    async (backend, effects, hasPostProcess) => {
      const { scene, camera, load, frame } = await furnished(backend);
      if (hasPostProcess) new PassPostProcess('copy', 1, camera);
      await scene.whenReadyAsync();
      const before = await frame();
      const prefabs = [];
      for (const systems of effects) prefabs.push(await load(systems));
      const calls = watch(compiling);
      for (const prefab of [...prefabs, ...prefabs]) {
        prefab.spawn();
        expect((await frame(2)).at(32, 32)[0]).toBeGreaterThan(before.at(32, 32)[0]);
      }
      expect(calls()).toEqual([]);
    },
  );
});

it('waits for no pipeline without preload, and shows what plays while a wider shader compiles', async () => {
  const { scene, load, frame } = await furnished();
  await scene.whenReadyAsync();
  (await load(square({ material: { blend: 'additive', tint: [1, 0, 0, 1] } }))).spawn({ position: [-3, 0, 0] });
  await frame();
  const systems = [lamp, smoke, ...haze].map((system, i) => ({ ...system, name: `${i}` }));
  systems.push({
    ...square({ material: { cameraFade: 0.1, tint: [0, 0, 1, 1] }, renderer: { sortingOrder: 1 } }),
    name: 'Blue',
  });
  const file = JSON.stringify({ format: 'kunai-vfx', version: 1, systems });
  const prefab = await loadEffect(`data:application/json,${encodeURIComponent(file)}`, scene);
  const calls = watch(waitedFor);
  let isReady = false;
  void prefab
    .spawn()
    .whenReady()
    .then(() => (isReady = true));
  while (!isReady) expect((await frame()).at(8, 32)).toEqual([255, 0, 0]);
  expect((await frame(2)).at(32, 32)).toEqual([0, 0, 255]);
  expect(calls()).toEqual([]);
});

it('compiles nothing after preload as a system grows out of its shared draw, and on to splats', async () => {
  const { scene, load, frame } = await furnished();
  ScenePasses.of(scene).splatsFrom = 25_000;
  await scene.whenReadyAsync();
  await frame();
  const prefab = await load(
    square({ main: { maxParticles: 30_000, startSize: 0.1 }, material: { blend: 'additive' } }),
  );
  const calls = watch(compiling);
  const dispatches = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups');
  onTestFinished(() => dispatches.mockRestore());
  const [system] = prefab.spawn().systems;
  for (const count of [1, 22_000, 5000]) {
    expect(dispatches).not.toHaveBeenCalled();
    system.emit({ startSize: 0 }, count);
    await frame();
  }
  expect(dispatches).toHaveBeenCalled();
  expect(calls()).toEqual([]);
});
