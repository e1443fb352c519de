/** The files that a simulation reads, as plain arrays. */

/** All of a model's meshes as one, in the model's own space: metres, left-handed, wound as Babylon's own meshes are. */
export interface Surface {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** With the origin at the bottom left. */
  readonly uvs: Float32Array;
  /** sRGB and alpha; white where the model has none. */
  readonly colors: Float32Array;
  readonly indices: Uint32Array;
}

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  /** Depends on the time alone. The positions and normals are overwritten by the model's next pose. */
  poseAt(seconds: number): Surface;
}

/** A joint or any other node of a model. Its matrices lead from its own space to the model's. */
export interface Bone {
  readonly name: string;
  readonly rest: Float32Array;
  matrixAt(clip: Clip, seconds: number): Float32Array;
}

export interface Model {
  readonly rest: Surface;
  readonly clips: readonly Clip[];
  readonly bones?: readonly Bone[];
}

/** A game's own meshes, which a mesh shape emits from in place of its model. */
export interface GameSurface {
  /** In the world, as the simulation has it. */
  readonly surface: Surface;
  /** Brings that up to date, and gives a number that changes whenever it has moved. */
  pose(): number;
}

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** sRGB and straight alpha, a byte each with red lowest. The bottom row comes first. */
  readonly texels: Uint32Array;
}

export interface Assets {
  /** `undefined` while it loads, and if it cannot be had. */
  model(reference: string): Model | undefined;
  /** Likewise. */
  pixels(reference: string): Pixels | undefined;
  whenLoaded(): Promise<void>;
}

/** No name means the model's first animation. */
export function findClip({ clips }: Model, name: string): Clip | undefined {
  return name === '' ? clips[0] : clips.find((clip) => clip.name === name);
}

export interface Playback {
  readonly animationSpeed: number;
  readonly loopAnimation: boolean;
}

/** A negative speed plays from the end. */
export function timeInClip(
  { seconds }: Pick<Clip, 'seconds'>,
  { animationSpeed, loopAnimation }: Playback,
  time: number,
): number {
  if (seconds === 0) return 0;
  const played = time * animationSpeed + (animationSpeed < 0 ? seconds : 0);
  return loopAnimation ? played - Math.floor(played / seconds) * seconds : Math.min(Math.max(played, 0), seconds);
}
