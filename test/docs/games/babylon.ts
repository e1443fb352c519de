/** The Babylon.js game that the manual's examples take for granted. It draws nothing. */
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';

export { loadEffect } from 'kunai-vfx';

export const engine = new NullEngine();
engine.getDeltaTime = () => 100;
export const scene = new Scene(engine);
export const camera = new ArcRotateCamera('camera', 0, 1, 10, Vector3.Zero(), scene);
export const terrain = CreateGround('terrain', { width: 20, height: 20 }, scene);
export const hero = CreateBox('hero', {}, scene);
export const enemy = CreateBox('enemy', {}, scene);
export const hitPoint = new Vector3(2, 1, 0);
export const skeleton = new Skeleton('skeleton', 'skeleton', scene);
new Bone('hand', skeleton);
hero.skeleton = skeleton;
hero.material = enemy.material = new StandardMaterial('skin', scene);
enemy.position.set(2, 0.5, 0);

export const playSound = (name: string, _position?: readonly number[]): void => console.log(`sound ${name}`);

export async function playOn(seconds: number): Promise<void> {
  for (let frame = 0; frame < 10 * seconds; frame++) {
    scene.render();
    await new Promise((resolve) => setTimeout(resolve));
  }
}
