import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { DrawJob } from '../../../modules/protocol/capture-job';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { measureEffect } from '../check/measure-effect';
import { bakeSheet } from '../export/bake-sheet';
import { captureFrame } from './capture-frame';

export function drawJob(job: DrawJob, readAsset: ReadBytes): Promise<object> {
  return withSpareEngine<object>(job.api, (engine) => {
    if ('sheet' in job) return bakeSheet(engine, job.effect, job.sheet, readAsset);
    if ('measure' in job) return measureEffect(engine, job.effect, readAsset, async () => {});
    return captureFrame(engine, job, readAsset);
  });
}
