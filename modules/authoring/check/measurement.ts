/** What playing an effect showed. It is plain data, and the same for every budget. */
import type { SpriteFacts } from '../atlas/related-sprites';
import type { AssetWarning } from '../../simulation/asset-library';

export interface SpriteMeasurement extends SpriteFacts {
  /** The share of a frame that lies in the box round all that any frame shows. */
  readonly boxShare: number;
  /** The share of the cropped outlines that shows anything. */
  readonly filledShare: number;
  /** Of a frame, in texels. */
  readonly frameSide: number;
  /** The step from one texel to the next, from 0 to 1, that all but the steepest hundredth stay under. */
  readonly steepness: number;
  /** It is cut off by the side of its quad. */
  readonly hasHardEdge: boolean;
}

/** Shares of the screen, at the moment when they are largest. */
export interface Fill {
  /** Pixels shaded, with those at a lower resolution counted for what they cost. */
  readonly overdraw: number;
  /** Its part in the effect's peak overdraw. */
  readonly atPeak: number;
  /** The mean of its quads, before cropping. */
  readonly quadShare: number;
}

export interface SystemMeasurement extends Fill {
  /** Of one that is driven by the game or unmeasured, the most that it can hold. */
  readonly peak: number;
  /** How many it has depends on a game's calls, motion or scenery. */
  readonly isGameDriven: boolean;
  /** It was not seen at its costliest. */
  readonly isUnmeasured: boolean;
  /** The peak with no `maxParticles` in the way. `needIsMore` says that it went past what could be tried. */
  readonly need: number;
  readonly needIsMore: boolean;
  /** The least distance of any particle from the ground, in metres. */
  readonly clearance?: number;
  readonly textureBytes: number;
  readonly sprite?: SpriteMeasurement;
}

export interface Cost {
  readonly particles: number;
  readonly cpuParticles: number;
  readonly drawCalls: number;
  readonly meanOverdraw: number;
  readonly peakOverdraw: number;
  readonly textureBytes: number;
}

/** Some instances at once on the CPU back end, all at their busiest. */
export interface InstancesPlayed {
  readonly instances: number;
  readonly particles: number;
  /** Of particles and trails, with the instances side by side. */
  readonly draws: number;
  /** Of particles, trails and draw records. */
  readonly bytes: number;
  /** A frame on the main thread, without uploads or drawing. */
  readonly milliseconds: number;
}

export interface Measurement {
  readonly cost: Cost;
  readonly played: InstancesPlayed;
  /** Depth first. */
  readonly systems: readonly SystemMeasurement[];
  /** The share of all pixels that cropping spared. */
  readonly croppedShare: number;
  /** The overdraw that a thousandth of the screen reaches. Sparks from one point pile far higher, at no cost. */
  readonly broadOverdraw: number;
  /** Those of the draw calls that the effect's meshes take with no particles. */
  readonly meshDrawCalls: number;
  readonly seconds: number;
  /** It was too long or too heavy to play right through. */
  readonly isPartial: boolean;
  /** In metres a second, or 0 if it stood still. */
  readonly speed: number;
  /** Of the camera, in metres. */
  readonly distance: number;
  readonly fileWarnings: readonly Omit<AssetWarning, 'kind'>[];
}

/** The screen that the figures are for. */
export const screen = { width: 1920, height: 1080, fov: Math.PI / 4 } as const;

/** Long work awaits it often, with the share that is done. It lets other work run, and throws if cancelled. */
export type Pause = (done: number) => Promise<void>;

export function partOf(pause: Pause, from: number, to: number): Pause {
  return (done) => pause(from + (to - from) * done);
}
