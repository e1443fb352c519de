import { formatTable } from '../../main/cli/commands/table';
import { bundleForGame } from '../support/game-bundle';

const requiredBelowBytes = 100_000;

/** What a game downloads of the built library: at first, and then for each thing that only some effects use. */
export async function benchGameSize(say: (text: string) => void) {
  const { first, lazy, whole } = await bundleForGame();
  const downloads = [first, ...lazy, whole].map(({ name, code, gzippedBytes, packages }) => ({
    name,
    minifiedBytes: Buffer.byteLength(code),
    gzippedBytes,
    packages,
  }));
  const title = 'The runtime in a game, without Babylon.js';
  const rows = downloads.map(({ name, minifiedBytes, gzippedBytes }) => [
    name,
    (minifiedBytes / 1000).toFixed(1),
    (gzippedBytes / 1000).toFixed(1),
  ]);
  say(`\n${title}\n${formatTable([['', 'minified KB', 'gzipped KB'], ...rows])}`);
  say(`The first download is required to be below ${requiredBelowBytes / 1000} KB gzipped.`);
  if (first.gzippedBytes >= requiredBelowBytes) process.exitCode = 1;
  return { title, downloads, requiredBelowBytes };
}
