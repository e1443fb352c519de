/** All that the runtime asks of an engine. Places are in the scene's own space, unless a comment says otherwise. */
import type { GameSurface } from '../assets/assets';
import type { ReadBytes } from '../assets/read-bytes';
import type { Pose } from '../base/pose';
import type { Vector3 } from '../fields/values';
import type { EffectAssets } from '../simulation/asset-library';
import type { MeshSimulation } from '../simulation/dissolve/mesh-simulation';
import type { CodeUse } from '../simulation/needed-code';
import type { Point } from './api';
import type { Camera } from './camera';
import type { Layering } from './layering';
import type { Draw, DrawCall, TransparentMesh } from './draws/draw';
import type { FileRequest } from './prefab/download';
import type { TextureLibrary } from './prefab/texture-library';

/** One scene of an engine. In each frame it calls `SceneEffects.drawsFor` for each camera, and issues the draws. */
export interface Adapter<Node = unknown> {
  /** Kernels run on the engine's own device, so that it can draw from their buffers. */
  readonly device: GPUDevice | undefined;
  readonly isRightHanded: boolean;
  readonly isDisposed: boolean;
  /** What an instance starts with, where that is not `defaultLayering`. */
  readonly layering?: Layering;

  /** Whether a value is a node that has not been disposed of. */
  isNode(value: unknown): boolean;
  /** Writes where a node stands, in the simulation's space. */
  locate(node: Node, pose: Pose): void;
  createRoot(name: string, parent: Node | undefined, events: RootEvents): Root<Node>;

  /** For work between frames. */
  activeCamera(): Camera;
  /** Where each active camera is now. */
  cameraPositions(): readonly Point[];

  /** `runtimeCode`, and what the adapter adds to it. */
  readonly code: readonly CodeUse[];
  /** The code that draws particles at all. */
  loadShaders(): Promise<unknown>;
  /** Settles when the game's own materials have the shaders that the particles' lights and passes need of them. */
  compileMaterials(): Promise<void>;
  /** Throws the cause, if the engine cannot draw particles. */
  checkSupport(): void;
  /** Applies the engine's own hooks on URLs and headers. */
  requestFor(url: string): FileRequest;
  createTextures(readBytes: ReadBytes): TextureLibrary;
  createAssets(readBytes: ReadBytes): EffectAssets;
  warn(message: string): void;

  createDrawCall(draw: Omit<Draw, 'call'>): DrawCall;
  /** Reuses the objects in `into`, and returns how many it has filled. */
  listTransparentMeshes(into: TransparentMesh[]): number;

  /** Settles when the game's materials can take particle lights with nothing to compile. */
  prepareLights(): Promise<void>;
  /** Lights the scene with those of these that have an intensity. */
  setLights(lights: readonly ParticleLight[]): void;
  /** Of all that shine in the scene, the game's included. */
  countLights(): number;
}

export interface RootEvents {
  /** Is called once, whoever disposes of the root, its node or the scene. */
  readonly onDisposed: () => void;
  /** With this, the root outlives a parent that is disposed of, and stays where it was last located. */
  readonly onOrphaned?: () => void;
}

/** Where an instance stands. */
export interface Root<Node = unknown> {
  /** It may be made only when it is first asked for. */
  readonly node: Node;
  /** False if it or anything above it is switched off. */
  readonly isEnabled: boolean;
  setEnabled(isEnabled: boolean): void;
  /** As `Adapter.locate`. Unless `isForced`, it may return `false` instead if the node has stood still. */
  readonly locate: (pose: Pose, isForced: boolean) => false | void;
  /** Reads what `locate` will, and returns any whole number. See `prefetched`. */
  prefetch(): number;
  moveTo(position: Vector3): void;
  /** After `vacate`. */
  place(parent: Node | undefined, position: Vector3, rotation: Rotation | undefined): void;
  /** Leaves its parent, and disposes of its node with all under it. The next `node` is a new one. */
  vacate(): void;
  /** `undefined` until the assets have loaded the code that draws meshes. */
  createMeshViews(simulation: MeshSimulation, assets: EffectAssets): MeshViews<Node> | undefined;
  /** Of the game's visible meshes in and under some nodes. Throws the cause. */
  surfaceOf(nodes: readonly Node[]): GameSurface;
  /** Of the effect's own meshes, apart from the node's own. */
  setMeshScale(scale: number): void;
  dispose(): void;
}

/** A quaternion, or with no `w` the engine's Euler angles in radians. */
export type Rotation = Point & { readonly w?: number };

/** Draws the dissolving meshes of one instance. */
export interface MeshViews<Node = unknown> {
  /** Whether their shaders are compiled. */
  readonly ready: boolean;
  meshesOf(name: string): unknown[];
  /** Dissolves the game's nodes, or with none the effect's own model. Throws the cause. */
  apply(name: string, nodes: readonly Node[] | undefined): void;
  update(seconds: number, effectPose: Pose, layering: Layering): void;
  hide(): void;
  dispose(): void;
}

/** A point light. A spare one has no intensity. */
export interface ParticleLight {
  readonly position: Float32Array;
  /** Linear. */
  readonly color: Float64Array;
  intensity: number;
  /** Above 0. */
  range: number;
}
