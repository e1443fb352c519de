import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { ClipJob, DrawJob, RecordedClip } from '../../../modules/protocol/capture-job';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { measureEffect } from '../check/measure-effect';
import { bakeSheet } from '../export/bake-sheet';
import { recordClip } from '../record/record-clip';
import { captureFrame } from './capture-frame';

/** A long video would not fit in one request. */
const bytesInPiece = 2 ** 25;

async function sendClip(engine: AbstractEngine, job: ClipJob, readAsset: ReadBytes): Promise<RecordedClip> {
  const { file, ...clip } = await recordClip(engine, job, readAsset, {
    progress: async (progress) => void (await fetch('progress', { method: 'POST', body: JSON.stringify(progress) })),
  });
  for (let at = 0; at < file.size; at += bytesInPiece)
    await fetch('piece', { method: 'POST', body: file.slice(at, at + bytesInPiece) });
  return clip;
}

export function drawJob(job: DrawJob, readAsset: ReadBytes): Promise<object> {
  return withSpareEngine<object>(job.api, (engine) => {
    if ('sheet' in job) return bakeSheet(engine, job.effect, job.sheet, readAsset);
    if ('clip' in job) return sendClip(engine, job, readAsset);
    if ('measure' in job) return measureEffect(engine, job.effect, readAsset, async () => {});
    return captureFrame(engine, job, readAsset);
  });
}
