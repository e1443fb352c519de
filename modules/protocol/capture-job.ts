/** What the command line asks of the capture page, and what comes back. */
import type { Rgb, Vector3 } from '../fields/values';
import type { BackendChoice, Effect } from '../format/effect';
import type { SheetOptions } from '../authoring/sheet/sheet-options';
import type { Played, PlayOptions } from '../authoring/play/play';
import type { ParticleRecords } from '../simulation/read-system';
import type { ClipOptions } from './clip-options';
import type { PathSettings } from './path-settings';
import type { PreviewSetup } from './preview-setup';
import type { ViewSettings } from './view-settings';

/** How an effect is played and seen, for a picture or a clip. */
export interface ShotJob {
  readonly effect: Effect;
  readonly size: readonly [width: number, height: number];
  readonly backend?: BackendChoice;
  readonly api?: 'webgpu' | 'webgl2';
  readonly camera?: Vector3;
  readonly target?: Vector3;
  /** Vertical, in degrees. */
  readonly fov?: number;
  readonly near?: number;
  readonly background?: Rgb;
  /** Linear fog in the colour of the background, between two distances. */
  readonly fogRange?: readonly [start: number, end: number];
  readonly raw?: boolean;
  readonly view?: Partial<ViewSettings>;
  /** Without it the effect stands still. */
  readonly path?: Partial<PathSettings>;
  /** With absolute references. */
  readonly setup?: PreviewSetup;
}

export interface CaptureJob extends ShotJob {
  readonly time: number;
}

export interface ClipJob extends ShotJob {
  readonly clip: ClipOptions;
}

export interface ClipProgress {
  readonly task: 'Drawing' | 'Encoding';
  readonly done: number;
  readonly frames: number;
}

/** The file comes before it, as pieces of bytes. */
export interface RecordedClip {
  readonly frames: number;
  readonly warnings: string[];
}

export interface OverdrawStats {
  /** Over the whole view. */
  readonly mean: number;
  readonly peak: number;
}

export interface Captured {
  readonly pngDataUrl: string;
  readonly warnings: string[];
  readonly overdraw?: OverdrawStats;
}

export interface SheetJob extends Pick<CaptureJob, 'effect' | 'api'> {
  readonly sheet: SheetOptions;
}

/** Asks for the ship check's `Measurement`. */
export interface MeasureJob extends Pick<CaptureJob, 'effect' | 'api'> {
  readonly measure: true;
}

export type DrawJob = CaptureJob | ClipJob | SheetJob | MeasureJob;

/** Plays with the page's GPU, and draws nothing. */
export interface PlayJob extends Pick<CaptureJob, 'effect'> {
  readonly play: PlayOptions;
}

/** The words of the records come before it, as pieces of bytes. */
export interface PlayResult extends Omit<Played, 'records'> {
  readonly records: readonly (Omit<ParticleRecords, 'words'> & { readonly length: number })[];
  readonly adapter: string;
}

export type Job = DrawJob | PlayJob;

export type CaptureResult<Made = Captured> = Made | { readonly error: string };
