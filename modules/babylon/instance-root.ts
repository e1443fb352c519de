import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vector3 } from '../fields/values';
import type { MeshViews, Root, Rotation } from '../runtime/adapter';
import type { MeshSimulation } from '../simulation/dissolve/mesh-simulation';
import { locator, zSignOf } from './locate';
import type { SceneAssets } from './scene-assets';

function quaternionOf({ x, y, z, w }: Rotation): Quaternion {
  return w === undefined ? Quaternion.FromEulerAngles(x, y, z) : new Quaternion(x, y, z, w).normalize();
}

export class InstanceRoot implements Root<Node> {
  readonly node: TransformNode;
  readonly locate: Root['locate'];
  /** Holds the effect's own meshes, with the instance's scale, and mirrored in a right-handed scene. */
  private meshNode?: TransformNode;

  constructor(name: string, scene: Scene, parent: Node | undefined, onDisposed: () => void) {
    this.node = new TransformNode(name, scene);
    this.node.parent = parent ?? null;
    this.node.onDisposeObservable.addOnce(onDisposed);
    this.locate = locator(this.node);
  }

  get isEnabled(): boolean {
    return this.node.isEnabled();
  }

  setEnabled(isEnabled: boolean): void {
    this.node.setEnabled(isEnabled);
  }

  prefetch(): number {
    const { node } = this;
    return node.worldMatrixFromCache.updateFlag & (node.position.x < node.scaling.x ? 1 : 0);
  }

  moveTo(position: Vector3): void {
    this.node.position.fromArray(position);
  }

  place(parent: Node | undefined, position: Vector3, rotation: Rotation | undefined): void {
    const { node } = this;
    node.parent = parent ?? null;
    node.position.fromArray(position);
    node.rotation.setAll(0);
    node.rotationQuaternion = rotation ? quaternionOf(rotation) : null;
    node.scaling.setAll(1);
  }

  detach(): void {
    for (const child of this.node.getChildren()) if (child !== this.meshNode) child.dispose();
    this.node.parent = null;
  }

  createMeshViews(simulation: MeshSimulation, assets: SceneAssets): MeshViews<Node> | undefined {
    return assets.modelCache?.createViews(simulation, this.meshParent());
  }

  setMeshScale(scale: number): void {
    this.meshParent().scaling.setAll(scale).z *= zSignOf(this.node.getScene());
  }

  dispose(): void {
    this.node.dispose();
  }

  private meshParent(): TransformNode {
    const { node } = this;
    this.meshNode ??= new TransformNode(`${node.name} meshes`, node.getScene());
    this.meshNode.parent = node;
    return this.meshNode;
  }
}
