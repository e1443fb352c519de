/** The duel's set. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { addBloom, addNight, flagstones, gate, merged, placed } from './scenery';

const hearths = [new Vector3(-3.1, 0.62, 2.2), new Vector3(3.1, 0.62, 2.2)];

function addCamera(scene: Scene): void {
  const camera = new TargetCamera('camera', new Vector3(0, 2, -5.2), scene);
  camera.setTarget(new Vector3(0, 1.15, 0));
  Object.assign(camera, { fov: 0.66, minZ: 0.5, maxZ: 40 });
  addBloom(camera);
}

function addMoonlight(scene: Scene): ShadowGenerator {
  addNight(scene, 5, 14);
  const moon = new DirectionalLight('moon', new Vector3(0.5, -0.8, -0.6), scene);
  Object.assign(moon, { diffuse: new Color3(0.6, 0.72, 1), position: new Vector3(-5, 8, 9), intensity: 0.8 });
  Object.assign(moon, { shadowMinZ: 1, shadowMaxZ: 25, shadowFrustumSize: 12 });
  return Object.assign(new ShadowGenerator(1024, moon), { usePercentageCloserFiltering: true });
}

function brazier({ x, y, z }: Vector3): Mesh[] {
  return [
    placed(
      CreateCylinder('bowl', { height: 0.22, diameterTop: 1.2, diameterBottom: 0.6, tessellation: 8 }),
      x,
      y - 0.11,
      z,
    ),
    placed(
      CreateCylinder('foot', { height: y - 0.2, diameterTop: 0.35, diameterBottom: 0.7, tessellation: 8 }),
      x,
      y / 2 - 0.1,
      z,
    ),
  ];
}

export function buildArena(scene: Scene): { shadows: ShadowGenerator; hearths: Vector3[] } {
  addCamera(scene);
  const shadows = addMoonlight(scene);
  merged(flagstones(21, 14, 1, -3), '#5d5f68');
  shadows.addShadowCaster(merged([3.6, 6].flatMap(gate), '#b5402a'));
  shadows.addShadowCaster(merged(hearths.flatMap(brazier), '#4b4a50'));
  return { shadows, hearths };
}
