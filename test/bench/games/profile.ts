/** Where a contender's time and garbage come from, by the DevTools protocol. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { HeapProfiler, Profiler, Runtime } from 'node:inspector';
import { fileURLToPath } from 'node:url';
import { formatTable } from '../../../main/cli/commands/table';
import type { Side } from './sides';

type Share = [frame: Runtime.CallFrame, amount: number];

const sum = (shares: Share[]) => shares.reduce((total, [, amount]) => total + amount, 0);

/** All that `work` allocates on the JavaScript heap, by sampling. It leaves out the contents of large typed arrays. */
export async function allocationsOf(side: Side, work: () => Promise<unknown>) {
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await side.inspect('HeapProfiler.startSampling', { samplingInterval: 2048, ...collected });
  await work();
  const { profile } = await side.inspect('HeapProfiler.stopSampling');
  // A built-in function's share goes to its caller.
  const flatten = (node: HeapProfiler.SamplingHeapProfileNode, caller: Runtime.CallFrame): Share[] => {
    const frame = node.callFrame.url ? node.callFrame : caller;
    return [[frame, node.selfSize], ...node.children.flatMap((child) => flatten(child, frame))];
  };
  // What has no script beneath it is the protocol's own work.
  const shares = flatten(profile.head, profile.head.callFrame).filter(([{ url }]) => url);
  return { shares, bytes: sum(shares) };
}

const scripts = new Map<string, string[]>();

async function linesOf(url: string) {
  if (!scripts.has(url)) {
    const text = url.startsWith('file:') ? readFileSync(fileURLToPath(url), 'utf8') : await (await fetch(url)).text();
    scripts.set(url, text.split('\n'));
  }
  return scripts.get(url)!;
}

/** With the class or function of the bundle that holds it. */
async function nameOf({ functionName, url, lineNumber }: Runtime.CallFrame) {
  if (url.startsWith('wasm:')) return `${functionName} ${url.split('/').at(-1)}`;
  if (!/^(file|http):/.test(url)) return functionName;
  const lines = await linesOf(url);
  const top = lines.findLast((line, i) => i <= lineNumber && /^(var|let|const|class|function|async) /.test(line));
  const owner = top && /^(?:\w+\*? )+?([\w$]+)(?: =|\(| \{| extends)/.exec(top)?.[1];
  return owner && owner !== functionName ? `${owner}.${functionName || '(anonymous)'}` : functionName;
}

async function topOf(shares: Share[], heading: string, divisor: number, count: number) {
  const totals = new Map<string, number>();
  for (const [frame, amount] of shares) {
    if (amount === 0) continue;
    const name = await nameOf(frame);
    totals.set(name, (totals.get(name) ?? 0) + amount);
  }
  const top = [...totals].sort((a, b) => b[1] - a[1]).slice(0, count);
  const all = sum(shares);
  const rows = top.map(([name, amount]) => [name, (amount / divisor).toFixed(3), ((100 * amount) / all).toFixed(1)]);
  return formatTable([['', heading, '%'], ...rows]);
}

/** Writes a profile of `work` that DevTools opens, and gives its result and a table of the longest self times. */
export async function profileOf<Result>(side: Side, file: string, work: () => Promise<Result>, frames = 1) {
  await side.inspect('Profiler.enable');
  await side.inspect('Profiler.setSamplingInterval', { interval: 200 });
  await side.inspect('Profiler.start');
  const result = await work();
  const { profile }: { profile: Profiler.Profile } = await side.inspect('Profiler.stop');
  const interval = (profile.endTime - profile.startTime) / 1000 / profile.samples!.length;
  const busy = profile.nodes.filter(({ callFrame }) => callFrame.functionName !== '(idle)');
  const shares = busy.map(({ callFrame, hitCount = 0 }): Share => [callFrame, hitCount * interval]);
  const table = await topOf(shares, frames > 1 ? 'self ms a frame' : 'self ms', frames, 45);
  const inWasm = sum(shares.filter(([{ url }]) => url.startsWith('wasm:'))) / sum(shares);
  for (const { callFrame } of profile.nodes) callFrame.functionName = await nameOf(callFrame);
  writeFileSync(file, JSON.stringify(profile));
  return { result, table: `${table}\nWebAssembly has ${(100 * inWasm).toFixed(1)}% in all.` };
}

export const topAllocations = (shares: Share[], frames: number) => topOf(shares, 'KB a frame', 1000 * frames, 20);
