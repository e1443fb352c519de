/** Compiles a kernel to WGSL for a large job, which runs alone: the passes mark the items to keep, sum, and write. */
import exact from '../../compute/exact.wgsl?raw';
import slots from '../../compute/slots.wgsl?raw';
import type { Append, Kernel } from '../kernel';
import { keepsAll } from './kernel-kinds';
import { type Access, entriesFor, heldBy, itemCountOf, storesOf, tallyOf } from './access';
import { binding, call, groupSize, role } from './calling';
import { header } from './header';
import { sharedConstants } from './constants';
import { emitValues } from './values';

/** Where every item is kept, `tally` stands in for the first two, and only a target that is not empty needs it. */
export type PassName = 'mark' | 'sum' | 'tally' | 'write';

export function passesOf(kernel: Kernel): PassName[] {
  return keepsAll(kernel) ? ['tally', 'write'] : ['mark', 'sum', 'write'];
}

/** The workgroups to dispatch for a job with this many groups of items. */
export function workgroupsOf(pass: PassName, groups: number): number {
  // Marking a group is often quicker than starting a workgroup, so in a large job each takes several.
  return { mark: Math.min(groups, 1024), sum: Math.ceil(groups / groupSize), tally: 1, write: groups }[pass];
}

const access = {
  job: (index) => `job[${index}]`,
  parameter: (index) => `job[${call.words}u + ${index}]`,
  word: (role, index) => `stream${role}[${index}]`,
  stride: (role) => `job[${call.stride(role)}]`,
  bound: (role) => `job[${call.bound(role)}]`,
  inVectors: ({ layout, values }) => layout === 'records' && values.length % 4 === 0,
} satisfies Access;

function markPass(kernel: Kernel): string {
  const conditions = kernel.appends.map(({ when }) => when.node);
  const { code, name } = emitValues(conditions, access);
  const marks = conditions.map((node, t) => `if (${name(node)}) { markItem(lane, ${t}u); }`);
  return `let items = ${itemCountOf(access, kernel, heldBy(access, kernel, 0))};
for (var group = workgroup.x; group < groupCount(); group += workgroups.x) {
let item = group * GROUP_SIZE + lane;
if (item < items) {\n${code}\n${marks.join('\n')}\n}
saveMarks(group, lane);
}`;
}

function tallies(kernel: Kernel, kept: (target: number) => string): string {
  return `if (workgroup.x == workgroups.x - 1u && lane == GROUP_SIZE - 1u) {
let items = ${itemCountOf(access, kernel, heldBy(access, kernel, 0))};
${kernel.appends.map((append, t) => tallyOf(access, append, t, heldBy(access, kernel, t), kept(t))).join('\n')}
}`;
}

function sumPass(kernel: Kernel): string {
  const sums = kernel.appends.map((_, t) => `let kept${t} = sumMarks(workgroup.x, lane, ${t}u);`);
  return [...sums, tallies(kernel, (t) => `kept${t}`)].join('\n');
}

/** As the write pass sees it. */
function headerWord(append: Append, t: number, word: number): string {
  const target = role.target(t);
  return access.inVectors(append) ? `${access.word(target, word >> 2)}[${word & 3}]` : access.word(target, word);
}

function baseOf(append: Append, t: number): string {
  if (append.mode !== 'extend') return `let base${t} = 0u;`;
  const isHeld = `${access.bound(role.target(t))} > 0u`;
  return `var base${t} = 0u;\nif (${isHeld}) { base${t} = ${headerWord(append, t, header.base)}; }`;
}

function slotsOf(kernel: Kernel): string[] {
  const { appends } = kernel;
  if (!keepsAll(kernel)) return appends.map((_, t) => `let slot${t} = slotOf(item, ${t}u);`);
  return [
    `let items = ${itemCountOf(access, kernel, 'base0')};`,
    ...appends.flatMap((append, t) => [
      `if (item == 0u) { ${headerWord(append, t, header.count)} = base${t} + ${entriesFor(access, append, t, 'items')}; }`,
      `let slot${t} = select(-1, i32(item), item < items);`,
    ]),
  ];
}

function writePass(kernel: Kernel): string {
  const { appends } = kernel;
  const { code, name } = emitValues(
    appends.flatMap(({ values }) => values),
    access,
  );
  const writes = appends.map((append, t) => {
    const words = append.values.map((node) => `bitcast<u32>(${name(node)})`);
    return `if (slot${t} >= 0) {\nlet base = base${t};\nlet slot = u32(slot${t});\n${storesOf(access, append, t, words)}\n}`;
  });
  return `let item = workgroup.x * GROUP_SIZE + lane;
${[...appends.map(baseOf), ...slotsOf(kernel)].join('\n')}
if (${appends.map((_, t) => `slot${t} < 0`).join(' && ')}) { return; }
${code}
${writes.join('\n')}`;
}

const emitters = {
  mark: markPass,
  sum: sumPass,
  tally: (kernel: Kernel): string => tallies(kernel, () => 'items'),
  write: writePass,
};

/** One module for a pass, so that the driver is given no code that the pass does not run. */
export function emitWgsl(kernel: Kernel, pass: PassName): string {
  const stream = (role: number, use: string, inVectors = false): string =>
    `@group(0) @binding(${binding.stream(role)}) var<storage, ${use}> stream${role}: array<${inVectors ? 'vec4u' : 'u32'}>;`;
  return `${sharedConstants}
const TARGETS = ${kernel.appends.length}u;
@group(0) @binding(${binding.call}) var<storage, read> job: array<u32>;
${Array.from({ length: role.target(0) }, (_, role) => stream(role, 'read')).join('\n')}
${kernel.appends.map((append, t) => stream(role.target(t), 'read_write', pass === 'write' && access.inVectors(append))).join('\n')}
fn groupCount() -> u32 { return (job[${call.count}] + GROUP_SIZE - 1u) / GROUP_SIZE; }
${exact}
${slots}
@compute @workgroup_size(GROUP_SIZE)
fn ${pass}(
@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) workgroups: vec3u, @builtin(local_invocation_index) lane: u32) {
let opaqueZero = job[${call.zero}];
${emitters[pass](kernel)}
}`;
}
