import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import { memoized } from '../base/memoized';

/** Stands where a bone is in the world, under the mesh that the bone moves. */
class BoneSocket extends TransformNode {
  private readonly inMesh = new Matrix();

  constructor(
    private readonly bone: Bone,
    private readonly mesh: AbstractMesh | undefined,
  ) {
    super(bone.name, bone.getScene());
    this.parent = mesh ?? null;
    this.doNotSerialize = true;
    bone.onDisposeObservable.addOnce(() => this.dispose());
  }

  /** From the bones' own matrices, since the skeleton's are worked out later in the frame, and only while it is in view. */
  override computeWorldMatrix(force?: boolean, camera?: Camera | null): Matrix {
    const { bone, mesh, inMesh } = this;
    // A glTF's bones take their joints' poses only then.
    if (bone.getTransformNode()) bone.getSkeleton().prepare();
    inMesh.copyFrom(bone.getLocalMatrix());
    for (let above = bone.getParent(); above; above = above.getParent())
      inMesh.multiplyToRef(above.getLocalMatrix(), inMesh);
    if (mesh && bone.getSkeleton().needInitialSkinMatrix) inMesh.multiplyToRef(mesh.getPoseMatrix(), inMesh);
    this.setPreTransformMatrix(inMesh);
    return super.computeWorldMatrix(force, camera);
  }
}

/** By the mesh, if there is one. */
const socketsOf = memoized<Bone, Map<Node | undefined, BoneSocket>>(() => new Map());

/** The node to follow for a node. A bone's matrices are in its skeleton's space, so another stands in for it. */
export function anchorOf(node: Node, mesh?: AbstractMesh): Node {
  if (node.getClassName() !== 'Bone') return node;
  const bone = node as Bone;
  const joint = bone.getTransformNode();
  if (joint && !mesh) return joint;
  const sockets = socketsOf(bone);
  mesh ??= bone.getScene().meshes.find(({ skeleton }) => skeleton === bone.getSkeleton());
  if (sockets.get(mesh)?.isDisposed() ?? true) sockets.set(mesh, new BoneSocket(bone, mesh));
  return sockets.get(mesh)!;
}
