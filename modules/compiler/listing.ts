/** Kernels that list something about each particle, as one record each, at the end of their target. */
import type { Node } from '../../shaders/language/graph';
import type { Kernel } from '../../shaders/language/kernel';
import { bool, float } from '../../shaders/language/scalars';

export interface Listing<Name extends string> {
  readonly kernel: Kernel;
  /** Of one record. */
  readonly words: number;
  /** Where each part starts, and how many words it takes. */
  readonly parts: readonly { readonly name: Name; readonly word: number; readonly size: number }[];
}

/** Lays the parts out in order, leaving out those that are `undefined`. */
export function listing<Name extends string>(
  name: string,
  contents: Partial<Record<Name, { nodes(): Node[] }>>,
  when = bool(true),
): Listing<Name> {
  const values: Node[] = [];
  const parts = (Object.keys(contents) as Name[]).flatMap((part) => {
    const nodes = contents[part]?.nodes();
    return nodes ? { name: part, word: values.push(...nodes) - nodes.length, size: nodes.length } : [];
  });
  // Records come in fours.
  while (values.length % 4 > 0) values.push(float(0).node);
  return {
    kernel: { name, appends: [{ mode: 'extend', layout: 'records', when, values }] },
    words: values.length,
    parts,
  };
}

/** Several values as one part. */
export function joined(...values: { nodes(): Node[] }[]): { nodes(): Node[] } {
  return { nodes: () => values.flatMap((value) => value.nodes()) };
}
