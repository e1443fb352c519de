import '@babylonjs/core/Animations/animatable.js';
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

const metresPerSecond = 2.6;
const radius = 1;
const colors: Partial<Record<string, Color3>> = {
  Cloth: new Color3(0.75, 0.72, 0.66),
  Scarf: new Color3(0.9, 0.55, 0.05),
};

/** Runs round a fire, and is given all the loot. Returns the node at its chest. */
export function addHero(figure: AssetContainer, { x, z }: Vector3, shadows: ShadowGenerator): TransformNode {
  const { scene } = figure;
  const { rootNodes, animationGroups } = figure.instantiateModelsToScene((name) => name, true);
  const [pivot, body, chest] = ['lap', 'hero', 'chest'].map((name) => new TransformNode(name, scene));
  pivot.position.set(x, 0, z);
  body.position.x = -radius;
  chest.position.y = 1.2;
  body.parent = pivot;
  chest.parent = rootNodes[0].parent = body;
  for (const mesh of body.getChildMeshes()) {
    const material = mesh.material as PBRMaterial | null;
    if (material) material.albedoColor = colors[material.name] ?? material.albedoColor;
    mesh.isPickable = false;
    shadows.addShadowCaster(mesh, false);
  }
  for (const animation of animationGroups) animation.stop();
  animationGroups.find(({ name }) => name === 'Walk')!.start(true, 1.8);
  scene.onBeforeRenderObservable.add(() => {
    pivot.rotation.y += (metresPerSecond / radius) * (scene.getEngine().getDeltaTime() / 1000);
  });
  return chest;
}
