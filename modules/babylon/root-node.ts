import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import { anchorOf } from './bone-socket';

/** Babylon takes a node out of the scene's lists, then lets its children go, and only then marks it as disposed of. */
function isLeavingScene(node: Node | null): boolean {
  if (!(node instanceof TransformNode)) return false;
  const { meshes, transformNodes } = node.getScene();
  return !transformNodes.includes(node) && !(meshes as TransformNode[]).includes(node);
}

/** What a game holds as `instance.root`. It takes a bone as its parent, and tells its owner of each new parent. */
export class RootNode extends TransformNode {
  owner: { follow(parent: Node | null): void; loseNode(): void } | undefined = undefined;
  private beforeBone?: Node | null;

  override get parent(): Node | null {
    return super.parent;
  }

  override set parent(given: Node | null) {
    const parent = given && anchorOf(given);
    if (parent || !isLeavingScene(super.parent)) this.owner?.follow(parent);
    super.parent = parent;
  }

  override attachToBone(bone: Bone, mesh: AbstractMesh): this {
    this.beforeBone = this.parent;
    this.parent = anchorOf(bone, mesh);
    return this;
  }

  override detachFromBone(toEarlierParent?: boolean): this {
    this.parent = (toEarlierParent && this.beforeBone) || null;
    return this;
  }

  override dispose(doNotRecurse?: boolean, withMaterials?: boolean): void {
    const { owner } = this;
    this.owner = undefined;
    super.dispose(doNotRecurse, withMaterials);
    owner?.loseNode();
  }
}
