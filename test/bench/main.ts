import './quiet-peers';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { formatTable } from '../../main/commands/table';
import { describeAdapter, isSoftware, requestAdapter } from '../../main/platform/node-gpu';
import { timeCpuStep } from './cpu';
import { timeGpu } from './gpu';
import { createNodeEngine } from '../support/node-engine';
import { measureParity } from './parity';
import type { Timing } from './workload';

const { values: flags } = parseArgs({
  options: {
    json: { type: 'boolean' },
    // Any of cpu, gpu and parity, between commas.
    only: { type: 'string' },
    // Runs the GPU rows at a small size on a software adapter, to check that they work. It prints no times.
    'dry-run': { type: 'boolean' },
  },
});

const results: object[] = [];
const say = (text: string) => process[flags.json ? 'stderr' : 'stdout'].write(`${text}\n`);

/** Kunai comes first; the ratio is against the fastest of the rest. */
function report(title: string, hardware: string, [own, ...peers]: Timing[], required?: number) {
  const ratio = Math.min(...peers.map((peer) => peer.milliseconds)) / own.milliseconds;
  const rows = [own, ...peers].map(({ name, milliseconds, alive, lit }) => [
    name,
    milliseconds.toFixed(3),
    alive,
    lit ?? '',
  ]);
  say(
    `\n${title}, on ${hardware}\n${formatTable([['', 'ms', 'alive', own.lit === undefined ? '' : 'lit pixels'], ...rows])}`,
  );
  say(`Kunai is ${ratio.toFixed(1)} times as fast${required ? ` (required: ${required})` : ''}.`);
  results.push({ title, hardware, timings: [own, ...peers], ratio, required });
  if (required && ratio < required) process.exitCode = 1;
}

async function benchGpu() {
  const engine = await createNodeEngine(1920, 1080);
  const info = engine._device.adapterInfo;
  const adapter = describeAdapter(info);
  if (!isSoftware(info)) {
    const { update, frame } = await timeGpu(engine, 1_000_000);
    report('GPU update at 1,000,000', adapter, update);
    report('Whole 1920×1080 frame at 1,000,000', adapter, frame);
  } else if (flags['dry-run']) {
    const { frame } = await timeGpu(engine, 1200);
    say(`\nThe GPU rows ran on ${adapter}, lighting ${frame.map(({ lit }) => lit).join(' and ')} pixels.`);
  } else say(`\nThe GPU rows need a real GPU, and the adapter is ${adapter}.`);
}

async function benchParity() {
  const { adapter } = await requestAdapter();
  if (isSoftware(adapter.info) && !flags['dry-run']) return;
  const parity = await measureParity(await adapter.requestDevice(), flags['dry-run'] ? 2 : 40);
  const title = `CPU against GPU over ${parity.effects} random effects of 600 steps`;
  const rows = [
    ['Particles compared', parity.compared],
    ['Unmatched ids', parity.unmatched],
    ...Object.entries(parity.largest).map(([name, value]) => [`Largest difference of ${name}`, value]),
  ];
  say(`\n${title}, on ${describeAdapter(adapter.info)}\n${formatTable(rows)}`);
  results.push({ title, hardware: describeAdapter(adapter.info), ...parity });
  if (!parity.agrees) process.exitCode = 1;
}

const runs = (part: string) => flags.only?.split(',').includes(part) ?? true;
if (runs('cpu')) {
  report('CPU step at 100,000', `${cpus()[0].model}, Node ${process.versions.node}`, timeCpuStep(100_000), 20);
}
if (runs('gpu')) await benchGpu();
if (runs('parity')) await benchParity();
if (flags.json) process.stdout.write(`${JSON.stringify(results, null, 2)}\n`);
// Dawn would keep the process alive.
process.exit();
