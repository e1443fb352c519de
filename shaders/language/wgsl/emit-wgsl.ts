/** Compiles a kernel to WGSL: one pass where every item is kept, and otherwise mark, sum and write. */
import exact from '../../compute/exact.wgsl?raw';
import slots from '../../compute/slots.wgsl?raw';
import { isConstant } from '../graph';
import type { Append, Kernel } from '../kernel';
import { binding, call, groupSize, header } from './calling';
import { emitValues } from './values';

export type PassName = 'mark' | 'sum' | 'write';

/** What every job of a kernel gives it to read. */
export interface Inputs {
  readonly hasSource: boolean;
  readonly lookups: number;
}

export function passesOf({ appends }: Kernel): PassName[] {
  const keepsAll = appends.every(({ mode, when }) => mode === 'replace' && isConstant(when.node, 1));
  return keepsAll ? ['write'] : ['mark', 'sum', 'write'];
}

/** The workgroups to dispatch for a job with this many groups of items. */
export function workgroupsOf(pass: PassName, groups: number): number {
  // Marking a group is often quicker than starting a workgroup, so in a large job each takes several.
  if (pass === 'mark') return Math.min(groups, 1024);
  return pass === 'sum' ? Math.ceil(groups / groupSize) : groups;
}

function entryPoint(name: PassName, body: string): string {
  return `@compute @workgroup_size(GROUP_SIZE)
fn ${name}(
@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u, @builtin(local_invocation_index) lane: u32) {
let opaqueZero = job[${call.zero}];
${body}
}`;
}

/** `held` is how many entries the first target had before this job. */
function itemCount({ expands }: Kernel, hasSource: boolean): string {
  const bound = hasSource ? `source[${header.count}]` : `job[${call.count}]`;
  const wanted = expands ? `min(${bound}, lookup${expands}[${header.total}])` : bound;
  return `fn itemCount(held: u32) -> u32 { return min(${wanted}, job[${call.limit}] - min(held, job[${call.limit}])); }`;
}

function heldBefore({ mode }: Append, target: number): string {
  return mode === 'extend' ? `target${target}[${header.count}]` : '0u';
}

function markPass({ appends }: Kernel): string {
  const { code, name } = emitValues(appends.map(({ when }) => when.node));
  const marks = appends.map(({ when }, t) => `if (${name(when.node)}) { markItem(lane, ${t}u); }`);
  return entryPoint(
    'mark',
    `let items = itemCount(${heldBefore(appends[0], 0)});
for (var group = workgroup.x; group < groupCount(); group += workgroups.x) {
let item = group * GROUP_SIZE + lane;
if (item < items) {\n${code}\n${marks.join('\n')}\n}
saveMarks(group, lane);
}`,
  );
}

function tally(append: Append, t: number): string {
  const old = append.mode === 'update' ? 'source' : `target${t}`;
  return `target${t}[${header.base}] = ${heldBefore(append, t)};
target${t}[${header.count}] = target${t}[${header.base}] + kept${t};
target${t}[${header.offered}] = ${old}[${header.offered}]${append.mode === 'extend' ? ' + items' : ''};
target${t}[${header.lastLoss}] = select(${old}[${header.lastLoss}], job[${call.stamp}], kept${t} < items);`;
}

function sumPass({ appends }: Kernel): string {
  return entryPoint(
    'sum',
    `${appends.map((_, t) => `let kept${t} = sumMarks(workgroup.x, lane, ${t}u);`).join('\n')}
if (workgroup.x == workgroups.x - 1u && lane == GROUP_SIZE - 1u) {
let items = itemCount(${heldBefore(appends[0], 0)});
${appends.map(tally).join('\n')}
}`,
  );
}

/** Whether the write pass sees the target as vectors. A record stored word by word takes four times the transactions. */
function isWrittenInVectors({ layout, values }: Append): boolean {
  return layout === 'records' && values.length % 4 === 0;
}

function headerWord(append: Append, t: number, word: number): string {
  return isWrittenInVectors(append) ? `target${t}[${word >> 2}][${word & 3}]` : `target${t}[${word}]`;
}

function storesOf(append: Append, t: number, words: readonly string[]): string[] {
  if (append.layout === 'columns')
    return words.map((word, i) => `target${t}[${header.words}u + ${i}u * job[${call.stride(t)}] + entry] = ${word};`);
  const size = isWrittenInVectors(append) ? 4 : 1;
  return Array.from({ length: words.length / size }, (_, i) => {
    const value = size === 1 ? words[i] : `vec4u(${words.slice(4 * i, 4 * i + 4).join(', ')})`;
    return `target${t}[${header.words / size + i}u + entry * ${words.length / size}u] = ${value};`;
  });
}

function writePass(kernel: Kernel): string {
  const { appends } = kernel;
  const packs = passesOf(kernel).length > 1;
  const { code, name } = emitValues(appends.flatMap(({ values }) => values));
  const writes = appends.map((append, t) => {
    const words = append.values.map((node) => `bitcast<u32>(${name(node)})`);
    const stores = storesOf(append, t, words).join('\n');
    if (!packs) return `{\nlet entry = item;\n${stores}\n}`;
    const base = append.mode === 'extend' ? headerWord(append, t, header.base) : '0u';
    return `if (slot${t} >= 0) {\nlet entry = ${base} + u32(slot${t});\n${stores}\n}`;
  });
  const start = packs
    ? `${appends.map((_, t) => `let slot${t} = slotOf(item, ${t}u);`).join('\n')}
if (${appends.map((_, t) => `slot${t} < 0`).join(' && ')}) { return; }`
    : `if (item == 0u) { ${appends.map((append, t) => `${headerWord(append, t, header.count)} = itemCount(0u);`).join(' ')} }
if (item >= itemCount(0u)) { return; }`;
  return entryPoint('write', ['let item = workgroup.x * GROUP_SIZE + lane;', start, code, ...writes].join('\n'));
}

const emitters = { mark: markPass, sum: sumPass, write: writePass };

/** One module for a pass, so that the driver is given no code that the pass does not run. */
export function emitWgsl(kernel: Kernel, pass: PassName, { hasSource, lookups }: Inputs): string {
  const buffer = (index: number, access: string, name: string, inVectors = false): string =>
    `@group(0) @binding(${index}) var<storage, ${access}> ${name}: array<${inVectors ? 'vec4u' : 'u32'}>;`;
  return [
    `const GROUP_SIZE = ${groupSize}u;\nconst TARGETS = ${kernel.appends.length}u;`,
    buffer(binding.call, 'read', 'job'),
    buffer(binding.source, 'read', 'source'),
    ...Array.from({ length: lookups }, (_, i) => buffer(binding.lookup(i + 1), 'read', `lookup${i + 1}`)),
    ...kernel.appends.map((append, t) =>
      buffer(binding.target(t), 'read_write', `target${t}`, pass === 'write' && isWrittenInVectors(append)),
    ),
    `fn groupCount() -> u32 { return (job[${call.count}] + GROUP_SIZE - 1u) / GROUP_SIZE; }`,
    exact,
    slots,
    itemCount(kernel, hasSource),
    emitters[pass](kernel),
  ].join('\n');
}
