/** A page that nobody sees. It takes jobs from the command line's loopback server, and sends pictures back. */
import type { CaptureJob, CaptureResult } from '../../main/capture/capture-job';
import { captureFrame } from './capture-frame';

async function readAsset(reference: string): Promise<Uint8Array> {
  const response = await fetch('asset', { method: 'POST', body: reference });
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

for (;;) {
  const job = (await (await fetch('job')).json()) as CaptureJob;
  const result = await captureFrame(job, readAsset).catch((error: Error): CaptureResult => ({ error: error.message }));
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
