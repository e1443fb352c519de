/** The effect's own models, as meshes that hold the same vertices in the same pose as their bodies. */
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Clip, findClip, type Model, timeInClip } from '../../assets/assets';
import { Pose } from '../../base/pose';
import type { EffectMesh } from '../../format/effect';
import type { MeshSet } from '../../runtime/meshes/mesh-views';
import { Animator } from '../models/animator';
import { inModelSpace, meshesUnder } from '../models/model-of-scene';

interface Rig {
  readonly root: Object3D;
  pose(clip: Clip, seconds: number): void;
  dispose(): void;
}

function gltfRig({ scene, animations }: GLTF): Rig {
  const root = inModelSpace(clone(scene));
  const animator = new Animator(root);
  return {
    root,
    pose: (clip, seconds) =>
      animator.pose(
        animations.find(({ name }) => name === clip.name)!,
        seconds,
      ),
    dispose: () => meshesUnder(root).forEach((mesh) => (mesh as SkinnedMesh).skeleton?.dispose()),
  };
}

function plainRig({ rest }: Model): Rig {
  const [position, normal] = [rest.positions, rest.normals].map((values) => new BufferAttribute(values.slice(), 3));
  const geometry = new BufferGeometry().setAttribute('position', position).setAttribute('normal', normal);
  geometry.setIndex(new BufferAttribute(rest.indices.toReversed(), 1));
  const clay = new MeshStandardMaterial({ name: 'clay', color: new Color().setScalar(0.45), roughness: 0.7 });
  return {
    root: new Mesh(geometry, clay),
    pose(clip, seconds) {
      const { positions, normals } = clip.poseAt(seconds);
      position.set(positions).needsUpdate = normal.set(normals).needsUpdate = true;
    },
    dispose: () => [geometry, clay].forEach((part) => part.dispose()),
  };
}

/** Without a glTF the model is drawn grey. */
export function ownMeshes(
  { name, animation }: EffectMesh,
  model: Model,
  gltf: GLTF | undefined,
  effectRoot: Object3D,
): MeshSet<Mesh> {
  const rig = gltf ? gltfRig(gltf) : plainRig(model);
  const node = Object.assign(new Group(), { name }).add(rig.root);
  const clip = animation === '' ? undefined : findClip(model, animation);
  let [vertices, layers] = [0, 1];
  const parts = meshesUnder(rig.root).map((mesh) => {
    mesh.castShadow = mesh.receiveShadow = true;
    const { count } = mesh.geometry.attributes.position;
    return { mesh, firstVertex: (vertices += count) - count };
  });
  effectRoot.add(node);
  return {
    parts,
    show(settings, seconds, { layerMask }) {
      // Until the instance's change, a game may give the parts their own.
      if (layerMask !== layers) for (const { mesh } of parts) mesh.layers.mask = layers = layerMask;
      const { values } = Pose.of(settings.transform);
      node.position.fromArray(values);
      node.quaternion.fromArray(values, 3);
      node.scale.fromArray(values, 7);
      node.visible = true;
      if (clip) rig.pose(clip, timeInClip(clip, settings, seconds));
      // The renderer may have brought the scene's matrices up to date already.
      node.updateWorldMatrix(true, false);
      node.updateMatrixWorld(true);
    },
    hide: () => (node.visible = false),
    dispose() {
      rig.dispose();
      node.removeFromParent();
    },
  };
}
