import type { ClipFormat } from '../../../modules/protocol/clip-options';

export interface ClipEncoder {
  add(frame: ImageData): Promise<void>;
  /** Long work awaits `progress` with its share done, and is given up if that throws. */
  finish(progress: (share: number) => Promise<void>): Promise<Blob>;
  /** Frees whatever an unfinished clip holds. */
  cancel(): Promise<void>;
}

export async function createEncoder(format: ClipFormat, fps: number): Promise<ClipEncoder> {
  return format === 'gif' ? (await import('./gif')).gifEncoder(fps) : (await import('./webm')).webmEncoder(fps);
}
