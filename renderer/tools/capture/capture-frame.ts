import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { CaptureJob, CaptureResult } from '../../../modules/protocol/capture-job';
import { Shot } from './shot';

export function captureFrame(engine: AbstractEngine, job: CaptureJob, readAsset: ReadBytes): Promise<CaptureResult> {
  return Shot.with(engine, job, readAsset, {}, async (shot) => {
    shot.seek(job.time);
    await shot.aim('now');
    let pngDataUrl = '';
    const overdraw = await shot.draw((canvas) => (pngDataUrl = canvas.toDataURL('image/png')));
    return { pngDataUrl, warnings: shot.warnings, overdraw };
  });
}
