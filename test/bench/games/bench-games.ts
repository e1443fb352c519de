import { cpus, loadavg } from 'node:os';
import { formatTable } from '../../../main/cli/commands/table';
import { describeAdapter, isSoftware, requestAdapter } from '../../support/node-gpu';
import { findChromium } from '../../../main/server/browsers';
import { browserRows } from './browser-rows';
import { serveFiles } from './files';
import { gpuRows } from './gpu-rows';
import { type GameFlags, type Line, Race, type Row } from './race';
import { obtainReleased, releasedCommit } from './released';
import { forkPlayer, launchBrowser } from './sides';

const rounded = (value: number) => (value >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
const isMet = ({ value, least = -Infinity, most = Infinity }: Line) => value! >= least && value! <= most;

function markOf(line: Line) {
  const { least, most } = line;
  if (least === undefined && most === undefined) return ['', ''];
  return [least === undefined ? `at most ${rounded(most!)}` : `at least ${least}`, isMet(line) ? 'met' : 'NOT MET'];
}

export const gameParts = ['browser', 'webgpu', ...Object.keys({ ...browserRows, ...gpuRows })];

/** Runs the rows that play the built library as a game does. `browser` and `webgpu` name all the rows of each. */
export async function benchGames(flags: GameFlags, say: (text: string) => void) {
  const chosen = (group: string, rows: Record<string, Row>) =>
    Object.entries(rows).filter(
      ([name]) => flags.only?.split(',').some((part) => part === name || part === group) ?? true,
    );
  const [inBrowser, onGpu] = [chosen('browser', browserRows), chosen('webgpu', gpuRows)];
  const results: object[] = [];
  if (inBrowser.length + onGpu.length === 0) return results;
  const files = await serveFiles();
  // Building it takes the packages, which a machine that runs only the bundle lacks.
  const released = inBrowser.length > 0 ? obtainReleased() : undefined;

  async function runRows(rows: [string, Row][], hardware: string, open: Race['open'], showsTimes = true) {
    for (const [row, { title, measure }] of rows) {
      say(`\n${title} (${row}), on ${hardware}, at a load of ${loadavg()[0].toFixed(1)}`);
      const measured = await measure(new Race(flags, files, released !== undefined, open, say));
      const lines = measured.filter(({ value, isCount }) => Number.isFinite(value) && (showsTimes || isCount));
      if (lines.length > 0) say(formatTable(lines.map((line) => [line.name, rounded(line.value!), ...markOf(line)])));
      if (!lines.every(isMet)) process.exitCode = 1;
      results.push({ row, title, hardware, lines });
    }
  }

  if (inBrowser.length > 0 && !findChromium()) say("\nThe browser's rows need Chromium, and none was found.");
  else if (inBrowser.length > 0) {
    if (!released)
      say(
        `\nThe git history here lacks the released commit ${releasedCommit}, so no row is compared with it. A shallow clone needs git fetch --unshallow.`,
      );
    const browser = await launchBrowser(files, flags.alone ? undefined : released);
    await runRows(inBrowser, `${cpus()[0].model}, Chromium ${browser.version}`, browser.open).finally(browser.close);
  }
  if (onGpu.length > 0) {
    const { info } = (await requestAdapter()).adapter;
    const isDryRun = flags['dry-run'];
    const open = () => (isDryRun ? forkPlayer(320, 180) : forkPlayer(1920, 1080));
    if (isSoftware(info) && !isDryRun)
      say(`\nThe rows on WebGPU need a real GPU, and the adapter is ${describeAdapter(info)}.`);
    else await runRows(onGpu, describeAdapter(info), open, !isDryRun);
  }
  files.close();
  return results;
}
