/** Compiles a kernel to WGSL for a batch of small jobs: a workgroup takes a job, and loops over its items. */
import batch from '../../compute/batch.wgsl?raw';
import exact from '../../compute/exact.wgsl?raw';
import type { Kernel } from '../kernel';
import { isListing, keepsAll } from './kernel-kinds';
import { type Access, heldBy, itemCountOf, storesOf, tallyOf } from './access';
import { mostLookups, place, role, smallCall, tableStart } from './calling';
import { sharedConstants } from './constants';
import { emitValues } from './values';

const access: Access = {
  job: (index) => `table[job + ${index}]`,
  parameter: (index) => `table[origin + ${index}]`,
  word: (role, index) => `arena[at${role} + ${index}]`,
  stride: (role) => `stride${role}`,
  bound: (role) => `bound${role}`,
};

const scratch: Access = { ...access, word: (role, index) => `scratch[at${role} - IN_SCRATCH + ${index}]` };

/** The target of a listing may be a piece of scratch. */
function onTarget(kernel: Kernel, emit: (access: Access) => string): string {
  if (!isListing(kernel)) return emit(access);
  return `if (at${role.target(0)} >= IN_SCRATCH) {\n${emit(scratch)}\n} else {\n${emit(access)}\n}`;
}

/** `roles` are those that the job's record has streams for. */
function places(roles: readonly number[]): string {
  const lines = roles.flatMap((role, i) => {
    const word = (offset: number): string => `table[${access.job(smallCall.streams + 2 * i)} + ${offset}]`;
    return [
      `let at${role} = ${word(place.address)};`,
      `let stride${role} = ${word(place.stride)};`,
      `let bound${role} = ${access.job(smallCall.streams + 2 * i + 1)};`,
    ];
  });
  return lines.join('\n');
}

/** Several workgroups may share the job, provided that its targets are empty. */
function keepingAll(kernel: Kernel, code: string, words: string[][]): string {
  const { appends } = kernel;
  const stores = appends.map(
    (append, t) =>
      `{\nlet base = held[${t}];\nlet slot = item;\n${onTarget(kernel, (to) => storesOf(to, append, t, words[t]))}\n}`,
  );
  return `for (var item = task.slice * GROUP_SIZE + lane; item < items; item += ${access.job(smallCall.slices)} * GROUP_SIZE) {
${code}
${stores.join('\n')}
}
let kept = vec2u(items);`;
}

/** Each round reads its items before it writes any, and writes no further on than it read, so `update` works in place. */
function packing(kernel: Kernel, code: string, words: string[][], conditions: string[]): string {
  const { appends } = kernel;
  const variables = words.map((list, t) => list.map((_, i) => `word${t}_${i}`));
  const each = (line: (t: number) => string): string => appends.map((_, t) => line(t)).join('\n');
  return `var kept = vec2u();
for (var first = 0u; first < items; first += GROUP_SIZE) {
let item = first + lane;
${each((t) => `var keeps${t} = false;\n${variables[t].map((name) => `var ${name} = 0u;`).join('\n')}`)}
if (item < items) {
${code}
${each((t) => `keeps${t} = ${conditions[t]};\n${variables[t].map((name, i) => `${name} = ${words[t][i]};`).join('\n')}`)}
}
${each((t) => `mark(first, lane, ${t}u, keeps${t});`)}
${appends[0].mode === 'update' ? 'storageBarrier();' : ''}
workgroupBarrier();
${each(
  (t) => `let marked${t} = countMarks(first, lane, ${t}u);
if (keeps${t}) {
let base = held[${t}];
let slot = kept[${t}] + marked${t}.before;
${onTarget(kernel, (to) => storesOf(to, appends[t], t, variables[t]))}
}
kept[${t}] += marked${t}.total;`,
)}
}`;
}

export interface BatchedKernel {
  /** For `mergedModule`, which puts a number for each `#`. One lane measures a job, and then all of them run it. */
  readonly code: string;
  /** Bit 0 is set if it reads the first lookup, and so on. */
  readonly lookupBits: number;
  /** Of a job's record. */
  readonly recordWords: number;
  /** The parameters that it reads at fixed places, in the order in which it expects them after a job's record. */
  readonly parameters: Int32Array;
}

export function emitBatched(kernel: Kernel): BatchedKernel {
  const { appends } = kernel;
  const fixed: number[] = [];
  const parameter = (index: number | string): string => {
    if (typeof index === 'string') return access.parameter(index);
    if (!fixed.includes(index)) fixed.push(index);
    return `table[given + ${fixed.indexOf(index)}]`;
  };
  const used = new Set([role.source, ...appends.map((_, t) => role.target(t))]);
  if (kernel.expands) used.add(role.lookup(kernel.expands));
  const word: Access['word'] = (role, index) => (used.add(role), access.word(role, index));
  const { code, name } = emitValues(
    appends.flatMap(({ when, values }) => [when.node, ...values]),
    { ...access, parameter, word },
  );
  const roles = [...used].sort((a, b) => a - b);
  const recordWords = smallCall.streams + 2 * roles.length;
  const words = appends.map(({ values }) => values.map((node) => `bitcast<u32>(${name(node)})`));
  const conditions = appends.map(({ when }) => name(when.node));
  const functions = `fn measure#(job: u32) {
${places(roles)}
let held = vec2u(${appends.map((_, t) => heldBy(access, kernel, t)).join(', ')});
taken.held = held;
taken.items = ${itemCountOf(access, kernel, 'held[0]')};
}
fn run#(task: Task, lane: u32) {
let job = task.job;
let items = task.items;
let held = task.held;
let origin = ${access.job(smallCall.origin)};
let given = job + ${recordWords};
let opaqueZero = table[${tableStart.noPlace}];
${places(roles)}
${keepsAll(kernel) ? keepingAll(kernel, code, words) : packing(kernel, code, words, conditions)}
if (lane + task.slice == 0u) {
${appends.map((append, t) => onTarget(kernel, (to) => tallyOf(to, append, t, `held[${t}]`, `kept[${t}]`))).join('\n')}
}
}`;
  let lookupBits = 0;
  for (let i = 0; i < mostLookups; i++) if (used.has(role.lookup(i + 1))) lookupBits |= 1 << i;
  return { code: functions, lookupBits, recordWords, parameters: Int32Array.from(fixed) };
}

/** One module for several kernels. A workgroup runs the one that its job names. */
export function mergedModule(kernels: readonly string[]): string {
  const choice = (job: string, call: (i: number) => string): string => {
    const cases = kernels.map((_, i) => `${i === 0 ? 'default' : `case ${i}u`}: { ${call(i)}; }`);
    return `switch (table[${job} + ${smallCall.kernel}]) {\n${cases.join('\n')}\n}`;
  };
  return `${sharedConstants}
${exact}
${batch}
${kernels.map((code, i) => code.replaceAll('#', `${i}`)).join('\n')}
@compute @workgroup_size(GROUP_SIZE)
fn batched(@builtin(local_invocation_index) lane: u32) {
if (lane == 0u) {
let job = takeTicket();
${choice('job', (i) => `measure${i}(job)`)}
}
let task = workgroupUniformLoad(&taken);
${choice('task.job', (i) => `run${i}(task, lane)`)}
}`;
}
