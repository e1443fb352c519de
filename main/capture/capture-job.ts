/** What the command line asks of the capture page, and what comes back. */
import type { Rgb, Vector3 } from '../../modules/fields/values';
import type { Backend, Effect } from '../../modules/prefab/effect';

export interface CaptureJob {
  readonly effect: Effect;
  readonly time: number;
  readonly size: readonly [width: number, height: number];
  readonly backend?: Backend;
  readonly api?: 'webgpu' | 'webgl2';
  readonly camera?: Vector3;
  readonly target?: Vector3;
  /** Vertical, in degrees. */
  readonly fov?: number;
  readonly near?: number;
  readonly background?: Rgb;
  readonly raw?: boolean;
}

export type CaptureResult = { readonly pngDataUrl: string; readonly warnings: string[] } | { readonly error: string };
