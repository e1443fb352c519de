import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { type EffectInstance, type ImportedEffect, loadEffect, type MinMaxGradient } from 'kunai-vfx';
import type burn from 'kunai-vfx/presets/burn.vfx';

/** Plays an effect for half a second of the scene's clock. */
export async function play(url: string) {
  Logger.LogLevels = Logger.NoneLogLevel;
  const engine = new NullEngine();
  engine.getDeltaTime = () => 1000 / 60;
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 0, -5), scene);
  const effect = (await loadEffect(url, scene)).instantiate();
  effect.play();
  for (let frame = 0; frame < 30; frame++) scene.render();
  const counts = effect.systems.map(({ name, alive }) => ({ name, alive }));
  engine.dispose();
  return counts;
}

/** Only compiled. A type that failed to resolve would let these mistakes through. */
export function edit(effect: EffectInstance) {
  const sparks = effect.system('Sparks');
  sparks.main.startSpeed = { min: 1, max: 6 };
  sparks.emit({ position: new Vector3(0, 1, 0), startColor: [1, 0.9, 0.2, 1] }, 12);
  sparks.emission.bursts = [{ count: 3 }];
  sparks.collision.colliders = [{ shape: 'box', size: Vector3.One() }];
  // @ts-expect-error A misspelt field of an entry.
  sparks.emission.bursts = [{ cuont: 3 }];
  // @ts-expect-error A misspelt field.
  sparks.main.startSped = 6;
  // @ts-expect-error No such choice.
  sparks.shape.shapeType = 'cube';
  // @ts-expect-error The pool's own business.
  effect.retire();
  // @ts-expect-error Only tools have it.
  effect.hiddenSystems = new Set();
  // @ts-expect-error A wrong type.
  effect.mesh().dissolve.amount = 'half';
}

/** Only compiled. Fields that may hold a curve or an expression still read as their plain values. */
export function scale(effect: EffectInstance) {
  const { material, trailMaterial, lights, sizeBySpeed, customData, main } = effect.system('Sparks');
  material.intensity *= 2;
  trailMaterial.intensity = { min: 1, max: material.intensity };
  const [red, green, blue] = material.tint;
  material.tint = [red, green, blue, lights.color[3] * effect.mesh().dissolve.edgeColor[3]];
  material.tint = { expression: 'glow' };
  material.dissolve = { ...material.dissolve, edgeWidth: material.dissolve.edgeColor[0] };
  material.uv = { offsetX: { min: 0, max: 1 } };
  sizeBySpeed.range = [0, 2 * sizeBySpeed.range[1]];
  main.startColor = customData.custom1Color satisfies MinMaxGradient;
}

/** Only compiled. */
export async function name(imported: typeof burn, scene: Scene) {
  const fire = (await loadEffect(imported, scene)).spawn();
  fire.system('Smoke');
  fire.mesh('Figure');
  // @ts-expect-error No such system.
  fire.system('Smok');
  // @ts-expect-error No such mesh.
  fire.mesh('Smoke');
  edit(fire);
}

interface Names {
  parameters: { power: 'number'; glow: 'color'; player: 'point'; route: 'path' };
  variant: 'ice';
  signal: 'impact';
  cue: 'boom';
}

/** Only compiled. */
export async function drive(imported: ImportedEffect<'Sparks', never, Names>, plain: typeof burn, scene: Scene) {
  const [prefab, hero] = [await loadEffect(imported, scene), scene.meshes[0]!];
  const bolt = prefab.spawn({ variant: 'ice', parameters: { power: 1, player: hero } });
  bolt.set('route', [hero, Vector3.Up(), [0, 1, 2]]);
  bolt.set('power', bolt.get('power') / 2);
  bolt.signal('impact');
  bolt.onCue(({ name }) => name satisfies 'boom');
  // @ts-expect-error No such parameter.
  bolt.set('powr', 1);
  // @ts-expect-error A wrong type.
  bolt.set('glow', 1);
  // @ts-expect-error No such variant.
  prefab.spawn({ variant: 'fire' });
  // @ts-expect-error No such parameter.
  prefab.instantiate({ parameters: { heat: 1 } });
  // @ts-expect-error No such signal.
  bolt.signal('boom');
  // @ts-expect-error It has none.
  (await loadEffect(plain, scene)).spawn().set('power', 1);
  (await loadEffect('any.vfx', scene)).spawn({ variant: 'any' }).set('any', hero);
  edit(bolt);
}
