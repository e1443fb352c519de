/** The effect's own models, as Babylon meshes that hold the same vertices in the same pose as their bodies. */
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Animator } from '../models/animator';
import type { EffectMesh } from '../../format/effect';
import { findClip, type Model, timeInClip } from '../../assets/assets';
import { Pose } from '../../base/pose';
import { defaultLayering } from '../../runtime/layering';
import type { DrawnPart, MeshSet } from '../../runtime/meshes/mesh-views';
import { LentMeshes } from './lent-meshes';

interface Rig {
  readonly parts: readonly DrawnPart<Mesh>[];
  pose(secondsInClip: number): void;
  dispose(): void;
}

function gltfRig(container: AssetContainer, animation: string, parent: TransformNode): Rig {
  const copy = container.instantiateModelsToScene((name) => name);
  const root = copy.rootNodes[0] as TransformNode;
  // The loader's turn into left-handed space, which it leaves out in a right-handed scene.
  root.rotationQuaternion = new Quaternion(0, 1, 0, 0);
  root.scaling.set(1, 1, -1);
  root.parent = parent;
  // A body's vertices are in the order in which the loader made its meshes.
  const meshes = root
    .getChildMeshes<Mesh>()
    .filter(
      (mesh) =>
        mesh.getTotalVertices() > 0 && (mesh.isUnIndexed ? mesh.getTotalVertices() : mesh.getTotalIndices()) >= 3,
    )
    .sort((a, b) => a.source!.uniqueId - b.source!.uniqueId);
  let vertices = 0;
  const parts = meshes.map((mesh) => ({
    mesh,
    firstVertex: (vertices += mesh.getTotalVertices()) - mesh.getTotalVertices(),
  }));
  const group = copy.animationGroups.find(({ name }) => name === animation);
  const animator = group && new Animator([group]);
  return {
    parts,
    pose: (seconds) => void animator?.pose(group!, seconds),
    dispose() {
      for (const { morphTargetManager } of meshes) morphTargetManager?.dispose();
      copy.dispose();
    },
  };
}

function plainRig(model: Model, animation: string, parent: TransformNode): Rig {
  const clip = animation === '' ? undefined : findClip(model, animation);
  const mesh = new Mesh(parent.name, parent.getScene(), { parent });
  mesh.setVerticesData('position', model.rest.positions.slice(), true);
  mesh.setVerticesData('normal', model.rest.normals.slice(), true);
  mesh.setIndices(model.rest.indices);
  const clay = (mesh.material = new PBRMaterial('clay', parent.getScene()));
  clay.albedoColor.setAll(0.45);
  clay.metallic = 0;
  clay.roughness = 0.7;
  return {
    parts: [{ mesh, firstVertex: 0 }],
    pose(seconds) {
      const surface = clip?.poseAt(seconds);
      if (!surface) return;
      mesh.updateVerticesData('position', surface.positions.slice(), true);
      mesh.updateVerticesData('normal', surface.normals.slice());
    },
    dispose: () => mesh.dispose(false, true),
  };
}

/** Without a container the model is drawn grey. */
export function ownMeshes(
  { name, animation }: EffectMesh,
  model: Model,
  container: AssetContainer | undefined,
  effectRoot: TransformNode,
): MeshSet<Mesh> {
  const node = new TransformNode(name, effectRoot.getScene());
  node.parent = effectRoot;
  node.rotationQuaternion = new Quaternion();
  const rig = container ? gltfRig(container, animation, node) : plainRig(model, animation, node);
  const clip = animation === '' ? undefined : findClip(model, animation);
  let layering = defaultLayering;
  for (const { mesh } of rig.parts) LentMeshes.of(node.getScene()).add(mesh);
  return {
    parts: rig.parts,
    show(settings, seconds, { layerMask, renderingGroupId }) {
      // Until the instance's changes, a game may give the parts their own.
      if (layerMask !== layering.layerMask || renderingGroupId !== layering.renderingGroupId) {
        layering = { layerMask, renderingGroupId };
        for (const { mesh } of rig.parts) Object.assign(mesh, layering);
      }
      const values = [...Pose.of(settings.transform).values];
      node.position.fromArray(values);
      node.rotationQuaternion!.fromArray(values, 3);
      node.scaling.fromArray(values, 7);
      node.setEnabled(true);
      if (clip) rig.pose(timeInClip(clip, settings, seconds));
    },
    hide: () => node.setEnabled(false),
    dispose() {
      rig.dispose();
      node.dispose();
    },
  };
}
