/** An animated clip of an effect, as the editor's dialog and `kunai record` ask for it. */
import { EffectError } from '../base/effect-error';

export const clipFormats = ['gif', 'webm'] as const;
export type ClipFormat = (typeof clipFormats)[number];

export const clipLimits = {
  side: 4096,
  seconds: 120,
  /** Browsers slow down a GIF whose frames are shorter than 20 ms. */
  fps: { gif: 50, webm: 120 },
  /** A GIF's frames are all held until its palette is chosen, at 4 bytes a pixel. */
  gifPixels: 2 ** 27,
};

export interface ClipOptions {
  readonly format: ClipFormat;
  readonly fps: number;
  /** Seconds. Those that are left out suit the effect. */
  readonly start?: number;
  readonly duration?: number;
}

export const frameCountOf = (duration: number, fps: number): number => Math.max(Math.round(duration * fps), 1);

/** With no duration, it checks what it can. */
export function checkClip({ format, fps, duration = 0 }: ClipOptions, [width, height]: readonly number[]): void {
  const frames = frameCountOf(duration, fps);
  if (fps > clipLimits.fps[format])
    throw new EffectError(`A GIF plays at most ${clipLimits.fps.gif} frames a second. Lower the rate, or use WebM.`);
  if (Math.max(width, height) > clipLimits.side)
    throw new EffectError(`A clip is at most ${clipLimits.side} pixels wide and high.`);
  const most = Math.floor(clipLimits.gifPixels / (width * height));
  if (format === 'gif' && frames > most)
    throw new EffectError(
      `A GIF of ${width}×${height} holds at most ${most} frames, and this has ${frames}. Make it shorter or smaller, or use WebM.`,
    );
}

export function describeClip(frames: number, fps: number, [width, height]: readonly number[], bytes?: number): string {
  const parts = [`${frames} ${frames === 1 ? 'frame' : 'frames'}`, `${Number((frames / fps).toFixed(2))} s`];
  const weight = bytes && (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`);
  return [...parts, `${width}×${height}`, ...(weight ? [weight] : [])].join(', ');
}
