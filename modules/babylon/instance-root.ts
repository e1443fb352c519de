import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { GameSurface } from '../assets/assets';
import { lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import type { Pose } from '../base/pose';
import type { Vector3 as Place } from '../fields/values';
import type { MeshViews, Root, RootEvents, Rotation } from '../runtime/adapter';
import type { MeshSimulation } from '../simulation/dissolve/mesh-simulation';
import { anchorOf } from './bone-socket';
import { hasMoved } from './internals';
import { plainTurnOf, toSimulationSpace, unturned, zSignOf } from './locate';
import { RootNode } from './root-node';
import type { SceneAssets } from './scene-assets';

export const gameSurfaceCode = lazy(() => import('./game-surface'));

function quaternionOf({ x, y, z, w }: Rotation): Quaternion {
  return w === undefined ? Quaternion.FromEulerAngles(x, y, z) : new Quaternion(x, y, z, w).normalize();
}

/** One observer serves them all, since Babylon's are slow to add and remove. */
const rootsIn = memoized((scene: Scene) => {
  const roots = new Set<InstanceRoot>();
  scene.onDisposeObservable.addOnce(() => roots.forEach((root) => root.dispose()));
  return roots;
});

const followersOf = memoized((parent: Node) => {
  const roots = new Set<InstanceRoot>();
  parent.onDisposeObservable.addOnce(() => roots.forEach((root) => root.loseParent()));
  return roots;
});

const unitScale = Vector3.One();

/**
 * A spawn gets a node only if something asks for it, and the node goes when the spawn does. So most spawns cost no node,
 * and nothing that a game does to one can reach the next.
 */
export class InstanceRoot implements Root<Node> {
  private made: RootNode | undefined = undefined;
  private parent: Node | null = null;
  /** These three count only while there is no node. */
  private readonly position = new Vector3();
  private rotation: Quaternion | null = null;
  private isOn = true;
  /** Where it was last located, if it had a parent then. An orphan stays there. */
  private readonly world = Matrix.Identity();
  private isOrphan = false;
  /** The `updateFlag` of the matrix that was last located, or −1 after a move. */
  private seen = -1;
  /** Holds the effect's own meshes, with the instance's scale, and mirrored in a right-handed scene. */
  private meshNode: TransformNode | undefined = undefined;

  constructor(
    private readonly name: string,
    private readonly scene: Scene,
    parent: Node | undefined,
    private readonly events: RootEvents,
  ) {
    rootsIn(scene).add(this);
    if (!events.onOrphaned) this.node.parent = parent ?? null;
  }

  get node(): TransformNode {
    if (this.made) return this.made;
    const node = (this.made = new RootNode(this.name, this.scene));
    this.placeNode(node);
    if (this.isOrphan) this.world.decomposeToTransformNode(node);
    if (!this.isOn) node.setEnabled(false);
    node.owner = this;
    return node;
  }

  get isEnabled(): boolean {
    const { made, parent } = this;
    return made && !this.isOrphan ? made.isEnabled() : this.isOn && (parent?.isEnabled() ?? true);
  }

  setEnabled(isEnabled: boolean): void {
    this.made?.setEnabled(isEnabled);
    this.isOn = isEnabled;
  }

  readonly locate = (pose: Pose, isForced: boolean): false | void => {
    const { parent, isOrphan } = this;
    const node = isOrphan ? undefined : this.made;
    let world = node ? node.worldMatrixFromCache : this.world;
    if (!isForced && !parent && !(node && hasMoved(node)) && world.updateFlag === this.seen) return false;
    const turn = parent || isOrphan ? undefined : node ? plainTurnOf(node) : (this.rotation ?? unturned);
    if (node && !turn) {
      world = node.computeWorldMatrix(true);
      if (parent) this.world.copyFrom(world);
    } else if (parent && !isOrphan) {
      Matrix.ComposeToRef(unitScale, this.rotation ?? unturned, this.position, world);
      world.multiplyToRef(parent.computeWorldMatrix(true), world);
    }
    this.seen = world.updateFlag;
    // The way through a matrix takes several times as long.
    if (turn) pose.set(node?.position ?? this.position, turn, node?.scaling ?? unitScale);
    else pose.setMatrix(world.m);
    toSimulationSpace(this.scene, pose);
  };

  prefetch(): number {
    const { made } = this;
    if (!made) return this.world.updateFlag;
    return made.worldMatrixFromCache.updateFlag & (made.position.x < made.scaling.x ? 1 : 0);
  }

  moveTo(position: Place): void {
    (this.made?.position ?? this.position).fromArray(position);
    this.seen = -1;
  }

  place(parent: Node | undefined, position: Place, rotation: Rotation | undefined): void {
    this.follow(parent ? anchorOf(parent) : null);
    this.position.fromArray(position);
    this.rotation = rotation ? quaternionOf(rotation) : null;
    this.isOrphan = false;
    this.seen = -1;
    if (this.made) this.placeNode(this.made);
  }

  vacate(): void {
    const { made } = this;
    this.made = this.meshNode = undefined;
    this.follow(null);
    if (!made) return;
    made.owner = undefined;
    made.dispose();
  }

  createMeshViews(simulation: MeshSimulation, assets: SceneAssets): MeshViews<Node> | undefined {
    return assets.modelCache?.createViews(simulation, this.meshParent());
  }

  surfaceOf(nodes: readonly Node[]): GameSurface {
    if (!gameSurfaceCode.loaded) throw new Error('its shape has only just become a mesh, so await whenReady() first');
    return gameSurfaceCode.loaded.surfaceOf(nodes, this.made);
  }

  setMeshScale(scale: number): void {
    this.meshParent().scaling.setAll(scale).z *= zSignOf(this.scene);
  }

  dispose(): void {
    if (!rootsIn(this.scene).delete(this)) return;
    this.follow(null);
    this.events.onDisposed();
    if (this.made?.owner) this.made.dispose();
  }

  follow(parent: Node | null): void {
    if (this.events.onOrphaned) {
      if (this.parent) followersOf(this.parent).delete(this);
      if (parent) followersOf(parent).add(this);
    }
    this.parent = parent;
  }

  /** The game has disposed of the node, or of something above it. */
  loseNode(): void {
    if (this.events.onOrphaned && this.parent?.isDisposed()) this.loseParent();
    else this.dispose();
  }

  loseParent(): void {
    this.isOn = this.parent!.isEnabled() && (this.made?.isEnabled(false) ?? this.isOn);
    this.isOrphan = true;
    this.follow(null);
    this.events.onOrphaned!();
  }

  private placeNode(node: TransformNode): void {
    node.parent = this.parent;
    node.position.copyFrom(this.position);
    node.rotationQuaternion = this.rotation;
  }

  private meshParent(): TransformNode {
    this.meshNode ??= new TransformNode(`${this.name} meshes`, this.scene);
    this.meshNode.parent = this.node;
    return this.meshNode;
  }
}
