import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** Solid things near the origin, close enough for most effects to run into. */
export function addProps(scene: Scene): TransformNode {
  const root = new TransformNode('props', scene);
  const material = new StandardMaterial('props', scene);
  material.diffuseColor.set(0.3, 0.31, 0.35);
  material.specularColor.setAll(0.04);
  material.maxSimultaneousLights = 8;

  const pillar = CreateCylinder('pillar', { height: 3, diameter: 0.5, tessellation: 32 }, scene);
  pillar.position.set(0.7, 1.5, 0);
  const crate = CreateBox('crate', { size: 0.8 }, scene);
  crate.position.set(-1.1, 0.4, 0.3);
  crate.rotation.y = 0.5;
  const ball = CreateSphere('ball', { diameter: 0.7, segments: 24 }, scene);
  ball.position.set(-0.3, 0.35, -1.1);
  for (const prop of [pillar, crate, ball])
    Object.assign(prop, { parent: root, material, receiveShadows: true, isPickable: false });
  return root;
}
