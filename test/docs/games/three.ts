/** The three.js game that the manual's examples take for granted. It runs in a browser. */
import { updateEffects } from 'kunai-vfx/three';
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';

export { loadEffect } from 'kunai-vfx/three';

export const renderer = new WebGLRenderer();
renderer.setSize(16, 16);
export const scene = new Scene();
export const camera = new PerspectiveCamera();
camera.position.set(0, 1, 10);
export const hero = new Mesh(new BoxGeometry(), new MeshStandardMaterial());
export const enemy = hero.clone().translateX(2);
export const hitPoint = new Vector3(2, 1, 0);
scene.add(hero, enemy);

export const playSound = (name: string, _position?: readonly number[]): void => console.log(`sound ${name}`);

export async function playOn(seconds: number): Promise<void> {
  renderer.setAnimationLoop(null);
  for (let frame = 0; frame < 10 * seconds; frame++) {
    updateEffects(scene, 0.1);
    if (frame === 0) renderer.render(scene, camera);
    await new Promise((resolve) => setTimeout(resolve));
  }
}
