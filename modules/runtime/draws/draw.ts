/** What the runtime gives an adapter to draw. */
import type { Pose } from '../../base/pose';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Stream } from '../../simulation/executor';
import type { Images } from '../../stack/material-images';
import type { Sphere } from '../camera';
import type { Image } from '../prefab/texture-source';

/** Lower orders are drawn first, and within one order, greater distances. */
export interface Ranked {
  /** A system's `sortingOrder`. */
  order: number;
  /** From the camera, with the system's `sortingFudge`, so it can be negative. */
  distance: number;
}

/** One of the game's own, at the rank where the engine will draw it. Particles must stay on their side of it. */
export type TransparentMesh = Ranked & Sphere;

/** A piece of geometry, instanced over the records of one system or over those gathered from many. */
export interface Draw extends Readonly<Ranked> {
  readonly call: DrawCall;
  /** In the simulation's space, and in the order of drawing. */
  readonly records: Stream;
  readonly style: DrawStyle;
  readonly images: Images<Image>;
  /** The same object for as long as the style and the images shade alike. */
  readonly variant: object;
  readonly renderingGroupId: number;
  /** Of its first system: the time played, and the emitter in the simulation's space, which lights are chosen by. */
  readonly seconds: number;
  readonly emitter: Pose;
}

/** What an engine keeps for a draw from frame to frame, such as a mesh and its buffers. No two draws of a list share one. */
export interface DrawCall {
  /** Whether its shaders are compiled. */
  readonly ready: boolean;
  /** Starts compiling, and shows nothing. */
  prime(draw: Draw): void;
  dispose(): void;
}
