/** Babylon's own particle systems, to make files with and to compare imports against. */
import '@babylonjs/core/Meshes/abstractMesh.js';
import '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { importBabylon } from '../../modules/authoring/babylon/import-babylon';

export const vector = (x: number, y: number, z: number) => new Vector3(x, y, z);
export const rgba = (r: number, g: number, b: number, a = 1) => new Color4(r, g, b, a);

export type Setup = Partial<ParticleSystem> & { with?(system: ParticleSystem, scene: Scene): unknown };

export function babylonSystem(scene: Scene, { with: more, ...settings }: Setup, capacity = 20_000) {
  const system = Object.assign(new ParticleSystem('Particles', capacity, scene), settings);
  more?.(system, scene);
  return system;
}

/** Runs frames of 1/60 s with no drawing. A sub-emitter's copies are systems of the scene too. */
export function runFrames(scene: Scene, frames: number) {
  for (let frame = 0; frame < frames; frame++) {
    scene.incrementRenderId();
    for (const system of scene.particleSystems) {
      system.preWarmStepOffset = 1;
      (system as ParticleSystem).animate(true);
    }
  }
}

/** Through text, as a file goes. `images` are the files that it may link to. */
export const imported = (json: unknown, images: Record<string, Uint8Array> = {}) =>
  importBabylon(JSON.parse(JSON.stringify(json)), 'fx.json', 'files', async (link) =>
    Object.hasOwn(images, link) ? images[link] : Promise.reject(new Error('it is not there')),
  );
