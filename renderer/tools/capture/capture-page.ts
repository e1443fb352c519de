/** A page that nobody sees. It takes jobs from the command line's loopback server, and sends the results back. */
import type { CaptureResult, Job } from '../../../modules/protocol/capture-job';
import { linkExpressions } from '../../../modules/format/expressions';

async function readAsset(reference: string): Promise<Uint8Array> {
  const response = await fetch('asset', { method: 'POST', body: reference });
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

/** Playing needs no engine, and loading one takes longer than most effects do to play. */
async function perform(job: Job): Promise<object> {
  // JSON has brought only the texts.
  linkExpressions(job.effect);
  if ('play' in job) return (await import('./play-job')).playJob(job, readAsset);
  return (await import('./draw-job')).drawJob(job, readAsset);
}

async function serve(): Promise<never> {
  for (;;) {
    const job = (await (await fetch('job')).json()) as Job;
    const result = await perform(job).catch((error: Error): CaptureResult => ({ error: error.message }));
    await fetch('result', { method: 'POST', body: JSON.stringify(result) });
  }
}

// Not awaited: what is imported above may share this file's chunk, and would wait for it to end.
void serve();
