import '@babylonjs/core/Animations/animatable.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/glTFFileLoader.js';
import figureUrl from '../../assets/models/figure.glb?url';

/** Gives a way to add figures that walk on the spot. They are instances, so all of them take the draws of one. */
export async function loadWalkers(scene: Scene): Promise<() => TransformNode> {
  const { meshes, animationGroups } = await ImportMeshAsync(figureUrl, scene, { pluginExtension: '.glb' });
  const [root, ...parts] = meshes as Mesh[];
  for (const animation of animationGroups) animation.stop();
  animationGroups.find(({ name }) => name === 'Walk')!.start(true);
  for (const part of parts) part.isVisible = false;
  return () => {
    const walker = new TransformNode('walker', scene);
    // glTF is right-handed, and its root mirrors it.
    const mirror = root.clone('mirror', walker, true);
    for (const part of parts) part.createInstance(part.name).parent = mirror;
    return walker;
  };
}
