/** The files that the manual's commands name, apart from the presets. */
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as three from 'three';
import * as quarks from 'three.quarks';
import { packageOf } from '../support/unity-package';
import { asset, type Files, gameObject, header } from '../support/unity-project';

const prefab = (name: string): string => header + gameObject(10, name, { system: [] });

export function sampleFiles(): Files {
  const babylonSystem = new ParticleSystem('Fire', 100, new Scene(new NullEngine()));
  const quarksSystem = new quarks.ParticleSystem({ material: new three.MeshBasicMaterial() });
  return {
    'babylon-fire.json': JSON.stringify(babylonSystem.serialize(true)),
    'quarks-fire.json': JSON.stringify(new three.Group().add(quarksSystem.emitter).toJSON()),
    'MyGame/Assets/Effects/Fire.prefab': prefab('Fire'),
    'Magic.unitypackage': packageOf({
      ...asset('Assets/Fireball.prefab', 1, prefab('Fireball')),
      ...asset('Assets/Frost.prefab', 2, prefab('Frost')),
    }),
  };
}
