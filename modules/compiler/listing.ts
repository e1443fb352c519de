/** Kernels that list something about each particle, as one record each. */
import type { Kernel } from '../../shaders/language/kernel';
import { recordOf } from '../../shaders/language/kernel';
import { bool, Float } from '../../shaders/language/scalars';
import type { Value } from '../../shaders/language/shader/inputs';
import { packedWords, type Packing, type RecordPart } from '../../shaders/particle/record';

export interface Listing<Name extends string> {
  readonly kernel: Kernel;
  /** Of one record. */
  readonly words: number;
  readonly parts: readonly RecordPart<Name>[];
}

export type Contents = Value & { readonly packing?: Packing };

/** Lays the parts out in order, leaving out those that are `undefined`. The kernel adds to what its target holds. */
export function listing<Name extends string>(
  name: string,
  contents: Partial<Record<Name, Contents>>,
  when = bool(true),
): Listing<Name> {
  const stored: Value[] = [];
  const parts = (Object.keys(contents) as Name[]).flatMap((part) => {
    const floats = contents[part]?.nodes().map((node) => new Float(node));
    if (!floats) return [];
    const { packing } = contents[part]!;
    const words = (packing ? packedWords(packing, floats) : floats).map((word) => stored.push(word) - 1);
    return { name: part, words, size: floats.length, packing };
  });
  const values = recordOf(...stored);
  return {
    kernel: { name, appends: [{ mode: 'extend', layout: 'records', when, values }] },
    words: values.length,
    parts,
  };
}

/** Several values as one part. */
export function joined(...values: Value[]): Value {
  return { nodes: () => values.flatMap((value) => value.nodes()) };
}

export function packed(packing: Packing, value: Value): Contents {
  return { nodes: () => value.nodes(), packing };
}
