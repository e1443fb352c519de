/** How a kernel reads and writes its streams, whether each has a binding or all lie in one arena. */
import type { Append, Kernel } from '../kernel';
import { call, role } from './calling';
import { header } from './header';

/** Every index is a `u32` expression, or a number. */
export interface Access {
  /** A word of the job's record. */
  job(index: number): string;
  parameter(index: number | string): string;
  /** A word of a stream, counted from its header. */
  word(role: number, index: number | string): string;
  stride(role: number): string;
  bound(role: number): string;
  /** Whether `word` gives a target in fours. A record stored word by word takes four times the transactions. */
  inVectors?(append: Append): boolean;
}

export function countOf(access: Access, role: number): string {
  return `min(${access.word(role, header.count)}, ${access.bound(role)})`;
}

/** The entries of a target that the job leaves in place. */
export function heldBy(access: Access, { appends }: Kernel, target: number): string {
  return appends[target].mode === 'extend' ? countOf(access, role.target(target)) : '0u';
}

/** `held` is how many entries the first target had before this job. */
export function itemCountOf(access: Access, { expands }: Kernel, held: string): string {
  const [count, limit] = [access.job(call.count), access.job(call.limit)];
  const hasSource = `${access.bound(role.source)} > 0u`;
  const offered = `select(${count}, ${countOf(access, role.source)}, ${hasSource})`;
  const wanted = expands ? `min(${offered}, ${access.word(role.lookup(expands), header.total)})` : offered;
  return `min(${wanted}, ${limit} - min(${held}, ${limit}))`;
}

/** A record may be as wide as several entries. */
export function entriesFor(access: Access, { layout, values }: Append, target: number, items: string): string {
  return layout === 'records' ? `${items} * (${values.length}u / ${access.stride(role.target(target))})` : items;
}

/** Brings a target's header up to date, once `kept` of the job's `items` follow what it `held`. */
export function tallyOf(access: Access, append: Append, target: number, held: string, kept: string): string {
  const { mode } = append;
  const now = (word: number): string => access.word(role.target(target), word);
  const old = mode === 'update' ? (word: number): string => access.word(role.source, word) : now;
  return `${now(header.base)} = ${held};
${now(header.count)} = ${now(header.base)} + ${entriesFor(access, append, target, kept)};
${now(header.offered)} = ${old(header.offered)}${mode === 'extend' ? ' + items' : ''};
${now(header.lastLoss)} = select(${old(header.lastLoss)}, ${access.job(call.stamp)}, ${kept} < items);`;
}

/** Stores `words` as the job's record number `slot`, after the `base` entries that the target holds. */
export function storesOf(access: Access, append: Append, target: number, words: readonly string[]): string {
  const to = (index: string): string => access.word(role.target(target), index);
  const stride = access.stride(role.target(target));
  if (append.layout === 'columns')
    return words.map((word, i) => `${to(`${header.words}u + ${i}u * ${stride} + base + slot`)} = ${word};`).join('\n');
  const size = access.inVectors?.(append) ? 4 : 1;
  const stores = Array.from({ length: words.length / size }, (_, i) => {
    const value = size === 1 ? words[i] : `vec4u(${words.slice(4 * i, 4 * i + 4).join(', ')})`;
    return `${to(`record + ${i}u`)} = ${value};`;
  });
  return [
    `let record = ${header.words / size}u + base * (${stride} / ${size}u) + slot * ${words.length / size}u;`,
    ...stores,
  ].join('\n');
}
