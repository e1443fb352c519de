import { Euler, Group, Matrix4, type Object3D, Quaternion, type Scene, Vector3 } from 'three';
import type { GameSurface } from '../assets/assets';
import type { Pose } from '../base/pose';
import type { Vector3 as Place } from '../fields/values';
import type { MeshViews, Root, RootEvents, Rotation } from '../runtime/adapter';
import type { LazyAssets } from '../runtime/prefab/lazy-assets';
import type { MeshSimulation } from '../simulation/dissolve/mesh-simulation';
import { worldMatrixOf, writePose } from './locate';
import { gameSurfaceCode } from './needed-code';
import type { SceneAssets } from './scene-assets';

const unitScale = new Vector3(1, 1, 1);
const found = new Matrix4();

function topOf(object: Object3D): Object3D {
  while (object.parent) object = object.parent;
  return object;
}

function isShown(object: Object3D, scene: Scene): boolean {
  while (object.visible && object !== scene && object.parent) object = object.parent;
  return object.visible && object === scene;
}

/**
 * A spawn gets an object only if something asks for it. Nothing in three.js is disposed of, so a spawn takes its parent
 * for gone when that leaves the scene.
 */
export class InstanceRoot implements Root<Object3D> {
  private made: Group | undefined = undefined;
  /** These four count only while there is no object. */
  private parent: Object3D | undefined = undefined;
  private readonly position = new Vector3();
  private readonly quaternion = new Quaternion();
  private isOn = true;
  /** Where it was last located. */
  private readonly world = new Matrix4();
  /** Holds the effect's own meshes, with the instance's scale, and mirrored. */
  private meshNode: Group | undefined = undefined;
  private hasMoved = true;
  private hasBeenInScene = false;
  private isDisposed = false;

  /** `home` holds the objects that have no parent of the game's. */
  constructor(
    private readonly name: string,
    private readonly scene: Scene,
    private readonly home: Object3D,
    parent: Object3D | undefined,
    private readonly events: RootEvents,
  ) {
    this.parent = parent;
    if (!events.onOrphaned) void this.node;
  }

  get node(): Object3D {
    if (this.made) return this.made;
    const node = (this.made = Object.assign(new Group(), { name: this.name, visible: this.isOn }));
    this.placeNode(node);
    return node;
  }

  get isEnabled(): boolean {
    const object = this.made ?? this.parent;
    return (!!this.made || this.isOn) && (!object || isShown(object, this.scene));
  }

  setEnabled(isEnabled: boolean): void {
    if (this.made) this.made.visible = isEnabled;
    this.isOn = isEnabled;
  }

  readonly locate = (pose: Pose, isForced: boolean): false | void => {
    const object = this.made ?? this.parent;
    if (!object && !this.hasMoved && !isForced) return false;
    if (object && this.events.onOrphaned && this.hasLeftScene(object)) this.stayBehind();
    const { made, parent, world } = this;
    const now = made ? worldMatrixOf(made) : found.compose(this.position, this.quaternion, unitScale);
    if (!made && parent) now.premultiply(worldMatrixOf(parent));
    if (!this.hasMoved && !isForced && now.equals(world)) return false;
    this.hasMoved = false;
    writePose(world.copy(now), pose);
  };

  prefetch(): number {
    return this.made && this.made.position.x < this.made.matrixWorld.elements[0] ? 1 : 0;
  }

  moveTo(position: Place): void {
    (this.made?.position ?? this.position).fromArray(position);
    this.hasMoved = true;
  }

  place(parent: Object3D | undefined, position: Place, rotation: Rotation | undefined): void {
    const { quaternion } = this;
    this.parent = parent;
    this.position.fromArray(position);
    if (!rotation) quaternion.identity();
    else if (rotation.w === undefined) quaternion.setFromEuler(eulerOf(rotation));
    else quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w).normalize();
    this.hasMoved = true;
    this.hasBeenInScene = !!parent && topOf(parent) === this.scene;
    if (this.made) this.placeNode(this.made);
  }

  vacate(): void {
    this.made?.removeFromParent();
    this.made = this.meshNode = this.parent = undefined;
  }

  createMeshViews(
    simulation: MeshSimulation,
    { made }: LazyAssets<unknown, SceneAssets>,
  ): MeshViews<Object3D> | undefined {
    return made?.modelCache?.createViews(simulation, this.meshParent());
  }

  surfaceOf(objects: readonly Object3D[]): GameSurface {
    if (!gameSurfaceCode.loaded) throw new Error('its shape has only just become a mesh, so await whenReady() first');
    return gameSurfaceCode.loaded.surfaceOf(objects, this.made, this.scene);
  }

  setMeshScale(scale: number): void {
    this.meshParent().scale.set(scale, scale, -scale);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.events.onDisposed();
    this.made?.removeFromParent();
  }

  private meshParent(): Group {
    if (!this.meshNode) this.node.add((this.meshNode = new Group()));
    return this.meshNode;
  }

  private hasLeftScene(object: Object3D): boolean {
    const was = this.hasBeenInScene;
    this.hasBeenInScene = topOf(object) === this.scene;
    return was && !this.hasBeenInScene;
  }

  private stayBehind(): void {
    const { node } = this;
    if (!this.hasMoved) this.world.decompose(node.position, node.quaternion, node.scale);
    else worldMatrixOf(node).decompose(node.position, node.quaternion, node.scale);
    this.home.add(node);
    this.events.onOrphaned!();
  }

  private placeNode(node: Object3D): void {
    (this.parent ?? this.home).add(node);
    node.position.copy(this.position);
    node.quaternion.copy(this.quaternion);
  }
}

function eulerOf(rotation: Rotation): Euler {
  return new Euler(rotation.x, rotation.y, rotation.z, (rotation as Partial<Euler>).order);
}
