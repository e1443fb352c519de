import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { adapterOf, describeAdapter, withDeviceOf } from '../../../modules/authoring/play/device';
import { loadAssets } from '../../../modules/authoring/play/load-assets';
import { play } from '../../../modules/authoring/play/play';
import type { PlayJob, PlayResult } from '../../../modules/protocol/capture-job';

/** The records of millions of particles would not fit in one request. */
const wordsInPiece = 2 ** 23;

export async function playJob({ effect, play: options }: PlayJob, readAsset: ReadBytes): Promise<PlayResult> {
  const adapter = await adapterOf(navigator.gpu);
  const assets = await loadAssets(effect, readAsset);
  const played = await withDeviceOf(adapter, (device) => play({ effect, assets }, options, device));
  for (const { words } of played.records) {
    for (let at = 0; at < words.length; at += wordsInPiece)
      await fetch('piece', { method: 'POST', body: words.slice(at, at + wordsInPiece) });
  }
  const records = played.records.map(({ words, ...rest }) => ({ ...rest, length: words.length }));
  return { ...played, records, adapter: describeAdapter(adapter.info) };
}
