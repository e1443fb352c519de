import './quiet-peers';
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { formatTable } from '../../main/cli/commands/table';
import { describeAdapter, isSoftware } from '../support/node-gpu';
import { createNodeEngine } from '../support/node-engine';
import { measureScaling, measureScripts, timeBusyStep, timeCpuStep } from './cpu';
import { benchGames, gameParts } from './games/bench-games';
import { serveParent } from './games/node-player';
import { benchGameSize } from './game-size';
import { measureGpuLimits, measureGpuScripts, timeUpdate, timeWholeFrame } from './gpu';
import { measureParity } from './parity';
import { timeSmoke } from './smoke';
import { benchEffects, benchImport } from './unity';
import type { Figure, Timing } from './workload';
import { loadAllCode } from '../../modules/simulation/needed-code';

// The rows of games start this file again for each contender on WebGPU.
if (process.send) await serveParent();
await loadAllCode();

const { values: flags } = parseArgs({
  options: {
    json: { type: 'boolean' },
    // Any of the parts below, between commas. Unity and editor run only if named.
    only: { type: 'string' },
    // The folder of .vfx files that the unity part plays on both back ends.
    effects: { type: 'string', default: 'assets/presets' },
    // Runs the GPU parts at a small size, to check on a software adapter that they work. It prints no GPU times.
    'dry-run': { type: 'boolean' },
    // The rest are for the rows of games, and `GameFlags` describes them.
    alone: { type: 'boolean' },
    profile: { type: 'string' },
    count: { type: 'string' },
    seed: { type: 'string' },
    mix: { type: 'string' },
    model: { type: 'string' },
    picture: { type: 'string' },
  },
});
const isDryRun = flags['dry-run'];

const parts = ['cpu', 'gpu', 'smoke', 'parity', 'scripts', 'import', 'size', 'unity', 'editor', ...gameParts];
const unknown = flags.only?.split(',').find((part) => !parts.includes(part));
if (unknown !== undefined) {
  console.error(`--only: there is no part "${unknown}". The parts are ${parts.join(', ')}.`);
  process.exit(2);
}

const results: object[] = [];
const say = (text: string) => process[flags.json ? 'stderr' : 'stdout'].write(`${text}\n`);
const runs = (part: string) => flags.only?.split(',').includes(part) ?? true;

/** The ratio is of the first against the fastest of the rest. */
function report(title: string, hardware: string, timings: Timing[], required?: number) {
  const [own, ...others] = timings;
  const ratio = Math.min(...others.map((other) => other.milliseconds)) / own.milliseconds;
  const rows = timings.map(({ name, milliseconds, alive, lit }) => [name, milliseconds.toFixed(3), alive, lit ?? '']);
  say(
    `\n${title}, on ${hardware}\n${formatTable([['', 'ms', 'alive', own.lit === undefined ? '' : 'lit pixels'], ...rows])}`,
  );
  say(`${own.name} is ${ratio.toFixed(1)} times as fast${required ? ` (required: ${required})` : ''}.`);
  results.push({ title, hardware, timings, ratio, required });
  if (required && ratio < required) process.exitCode = 1;
}

async function benchGpu() {
  const engine = await (isDryRun ? createNodeEngine(320, 180) : createNodeEngine(1920, 1080));
  const adapter = describeAdapter(engine._device.adapterInfo);
  if (isSoftware(engine._device.adapterInfo) && !isDryRun)
    return say(`\nThe other parts need a real GPU, and the adapter is ${adapter}.`);
  const show = (title: string, timings: Timing[], required?: number) =>
    isDryRun
      ? say(`${title}: ran, lighting ${timings.map(({ lit }) => lit ?? 'no')} pixels.`)
      : report(title, adapter, timings, required);

  if (runs('gpu')) {
    const million = isDryRun ? 600 : 1_000_000;
    const { step, withRecords } = await timeUpdate(engine, 4 * million);
    show('GPU update at 4,000,000', step, 3);
    show('The same, and filling the draw records', withRecords);
    const { timings, figures } = await timeWholeFrame(engine, million);
    show('Whole 1920×1080 frame at 1,000,000', timings, 5);
    figures.push(...(await measureGpuLimits(engine, million)));
    if (!isDryRun) reportFigures('Splats, sorting and capacity', figures, adapter);
  }
  if (runs('scripts')) {
    const figures = await (isDryRun ? measureGpuScripts(engine, 600, 1) : measureGpuScripts(engine, 4_000_000));
    if (!isDryRun) reportFigures('GPU step at 4,000,000 with a script, against the module', figures, adapter);
  }
  if (runs('smoke')) {
    const at = (scale: number) => timeSmoke(engine, isDryRun ? 10 : 2000, scale);
    const [full, half, quarter] = [await at(1), await at(1 / 2), await at(1 / 4)];
    show('Whole 1920×1080 frame of smoke', [half, full], 3);
    show('Whole 1920×1080 frame of smoke', [quarter, full], 8);
  }
  const parityKinds = {
    effects: {},
    'scripted effects': { isScripted: true },
    'tuned effects': { isTuned: true },
    'tuned scripted effects': { isScripted: true, isTuned: true },
  };
  for (const [kind, options] of runs('parity') ? Object.entries(parityKinds) : []) {
    const parity = await measureParity(engine._device, isDryRun ? 1 : 30, options);
    const title = `CPU against GPU over ${parity.effects} random ${kind} of 600 steps`;
    const differences = Object.entries(parity.largest).map(([name, value]) => [`Largest difference of ${name}`, value]);
    say(
      `\n${title}, on ${adapter}\n${formatTable([['Particles compared', parity.compared], ['From tuned kernels', parity.tuned], ['Unmatched ids', parity.unmatched], ...differences])}`,
    );
    results.push({ title, hardware: adapter, ...parity });
    if (!parity.agrees) process.exitCode = 1;
  }
}

function reportFigures(
  title: string,
  figures: Figure[],
  hardware = `${cpus()[0].model}, at a load of ${loadavg()[0].toFixed(1)}`,
) {
  const rows = figures.map(({ name, value, limit }) => [
    name,
    Number(value.toPrecision(3)),
    limit ? Number(limit.toPrecision(3)) : '',
  ]);
  say(`\n${title}, on ${hardware}\n${formatTable([['', 'measured', 'required below'], ...rows])}`);
  results.push({ title, hardware, figures });
  if (figures.some(({ value, limit = Infinity }) => !(value < limit))) process.exitCode = 1;
}

if (flags.only && runs('editor')) await (await import('./editor')).measureEditor(reportFigures);
const processor = `${cpus()[0].model}, Node ${process.versions.node}`;
if (runs('cpu')) {
  report('CPU step at 100,000', processor, await timeCpuStep(100_000), 50);
  report('The same with noise, plane collision and a flipbook', processor, await timeBusyStep(100_000), 20);
  reportFigures('CPU step at 1,000,000', await measureScaling());
}
if (runs('scripts'))
  reportFigures('CPU step at 100,000 with a script, against the module', await measureScripts(100_000));
if (runs('size')) results.push(await benchGameSize(say));
results.push(...(await benchGames(flags, say)));
if (runs('import')) results.push(await benchImport(say));
if (flags.only && runs('unity')) results.push(await benchEffects(say, flags.effects, isDryRun ? 15 : 300));
if (['gpu', 'smoke', 'parity', 'scripts'].some(runs)) await benchGpu();
if (flags.json) process.stdout.write(`${JSON.stringify(results, null, 2)}\n`);
// Dawn would keep the process alive.
process.exit();
