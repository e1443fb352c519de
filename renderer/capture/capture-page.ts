/** A page that nobody sees. It takes jobs from the command line's loopback server, and sends pictures back. */
import type { CaptureJob, CaptureResult, SheetJob } from '../../main/capture/capture-job';
import { capture } from './capture-frame';

async function readAsset(reference: string): Promise<Uint8Array> {
  const response = await fetch('asset', { method: 'POST', body: reference });
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

for (;;) {
  const job = (await (await fetch('job')).json()) as CaptureJob | SheetJob;
  const result = await capture(job, readAsset).catch((error: Error): CaptureResult => ({ error: error.message }));
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
