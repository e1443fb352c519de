/** What the runtime gives an adapter to draw. */
import type { BlendState } from '../../../shaders/particle/features/base';
import type { DrawShader } from '../../compiler/draw-shader';
import type { Needs } from '../../compiler/draw-style';
import type { Stream } from '../../simulation/executor';
import type { Geometry } from '../../stack/geometry';
import type { Sphere } from '../camera';
import type { AnyTexture } from '../prefab/texture-source';

/** Lower orders are drawn first, and within one order, greater distances. */
export interface Ranked {
  /** A system's `sortingOrder`. */
  order: number;
  /** From the camera, with the system's `sortingFudge`, so it can be negative. */
  distance: number;
  /** Kept by the queue that sorts it. */
  lastPlace?: number;
}

/** One of the game's own, at the rank where the engine will draw it. Particles must stay on their side of it. */
export type TransparentMesh = Ranked & Sphere;

/** A texture as one draw reads it. In WebGL a texture repeats or not as a whole, so it takes only one slot of a draw. */
export interface BoundImage {
  readonly texture: AnyTexture;
  readonly repeatsX: boolean;
  readonly repeatsY: boolean;
}

/** Among the first so many slots, or −1. */
export function slotOf({ texture }: BoundImage, slots: readonly BoundImage[], count: number): number {
  while (--count >= 0 && slots[count].texture !== texture);
  return count;
}

/** A piece of geometry, instanced over the records of one system or of many. The first five never change. */
export interface Draw extends Readonly<Ranked> {
  readonly call: DrawCall;
  readonly shader: DrawShader;
  readonly geometry: Geometry;
  readonly blendState: BlendState;
  /** In the simulation's space, and in the order of drawing. It lacks those that its call has drained. */
  readonly records: Stream;
  /** The uniform of a draw that is not shared. The others read the batcher's table. */
  readonly values: { readonly floats: Float32Array } | undefined;
  /** Where its rows begin in that table. */
  readonly firstRow: number;
  /** By their slots. Any texture will do in the shader's other slots. */
  readonly images: readonly BoundImage[];
  /** They are not those that it had the last time. */
  readonly hasOtherImages: boolean;
  /** If its tiny particles can be drawn as splats: the most that a system may give it. Otherwise 0. */
  readonly mostToSplat: number;
  readonly needs: Needs;
  readonly renderingGroupId: number;
  /** Its first system's. */
  readonly name: string;
  /** What its lights are chosen by, in the simulation's space. */
  readonly emitter: Float64Array;
}

/** What an engine keeps for a draw from frame to frame, such as a mesh and its buffers. */
export interface DrawCall {
  /** Whether its shaders are compiled. */
  readonly ready: boolean;
  /** Comes before its records are written. Given a bound on their words, and not 0, it may `drain` them as they come. */
  expect?(words: number): void;
  /** Starts compiling, and shows nothing. */
  prime(): void;
  dispose(): void;
}
