/** A page that nobody sees. It takes jobs from the command line's loopback server, and sends pictures back. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { CaptureResult, Job } from '../../../modules/protocol/capture-job';
import { measureEffect } from '../check/measure-effect';
import { bakeSheet } from '../export/bake-sheet';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { captureFrame } from './capture-frame';

async function readAsset(reference: string): Promise<Uint8Array> {
  const response = await fetch('asset', { method: 'POST', body: reference });
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

function perform(engine: AbstractEngine, job: Job): Promise<object> {
  if ('sheet' in job) return bakeSheet(engine, job.effect, job.sheet, readAsset);
  if ('measure' in job) return measureEffect(engine, job.effect, readAsset, async () => {});
  return captureFrame(engine, job, readAsset);
}

for (;;) {
  const job = (await (await fetch('job')).json()) as Job;
  const result = await withSpareEngine(job.api, (engine) => perform(engine, job)).catch(
    (error: Error): CaptureResult => ({ error: error.message }),
  );
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
