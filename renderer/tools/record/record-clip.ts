import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { deviceOf } from '../../../modules/babylon/internals';
import type { ClipJob, ClipProgress, RecordedClip } from '../../../modules/protocol/capture-job';
import { checkClip, type ClipFormat, frameCountOf } from '../../../modules/protocol/clip-options';
import { clipSpan } from '../../viewport/preview/timing';
import { checkedOn } from '../../viewport/stage/device-faults';
import { Shot, type ShotExtras } from '../capture/shot';
import type { ClipEncoder } from './clip-encoder';

export interface RecordOptions extends ShotExtras {
  /** It is awaited after each frame. The recording is given up if it throws. */
  progress(progress: ClipProgress, frame?: ImageData): Promise<void>;
}

async function createEncoder(format: ClipFormat, fps: number): Promise<ClipEncoder> {
  return format === 'gif' ? (await import('./gif')).gifEncoder(fps) : (await import('./webm')).webmEncoder(fps);
}

/** Frame `n` shows the effect at exactly `start + n / fps`, however long it takes to draw. */
export async function recordClip(
  engine: AbstractEngine,
  job: ClipJob,
  readAsset: ReadBytes,
  { progress, ...extras }: RecordOptions,
): Promise<RecordedClip & { file: Blob }> {
  const { format, fps } = job.clip;
  const { start, duration } = clipSpan(job.effect, job.clip);
  checkClip({ format, fps, duration }, job.size);
  const frames = frameCountOf(duration, fps);
  const context = new OffscreenCanvas(...job.size).getContext('2d', { willReadFrequently: true })!;
  const encoder = await createEncoder(format, fps);
  try {
    const drawFrames = async (shot: Shot): Promise<string[]> => {
      await shot.aim('whole');
      shot.seek(start);
      for (let done = 1; done <= frames; done++) {
        // A playing effect is drawn one step behind its clock, between its last two states.
        shot.advanceTo(start + (done - 1) / fps + job.effect.step);
        await shot.draw((canvas) => context.drawImage(canvas, 0, 0));
        const frame = context.getImageData(0, 0, ...job.size);
        await encoder.add(frame);
        await progress({ task: 'Drawing', done, frames }, frame);
      }
      return shot.warnings;
    };
    const warnings = await checkedOn(deviceOf(engine), () => Shot.with(engine, job, readAsset, extras, drawFrames));
    const file = await encoder.finish((share) =>
      progress({ task: 'Encoding', done: Math.round(share * frames), frames }),
    );
    return { file, frames, warnings };
  } catch (error) {
    await encoder.cancel();
    throw error;
  }
}
