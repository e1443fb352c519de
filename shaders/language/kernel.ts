/** What a kernel is: for each item, expressions over its inputs, appended to streams. */
import { enclosingLoops, type Loop, makeNode, type Node, nodesMade, type ScalarType } from './graph';
import { type Bool, type Expression, Float, Int, int, type IntLike } from './scalars';
import type { Statement } from './schedule';

/** `columns` keeps each value in an array of its own; `records` keeps an entry's values together, in fours. */
export type StreamLayout = 'columns' | 'records';

/** Adds one entry to a stream for each item where `when` holds, in the order of the items. */
export interface Append {
  /** `update` rewrites the job's source, `extend` keeps what the stream held, and `replace` empties it first. */
  readonly mode: 'update' | 'extend' | 'replace';
  readonly layout: StreamLayout;
  readonly when: Bool;
  readonly values: readonly Node[];
}

/** A loop over items. The first target is the one that `update` and a job's limit refer to. */
export interface Kernel {
  readonly name: string;
  /** One for each target of a job, in order. */
  readonly appends: readonly Append[];
  /** The buffer whose accumulated total is the number of items. The job's own count is then only a bound. */
  readonly expands?: number;
  /** For the CPU: a better order for what it does with each item. */
  readonly reorder?: (statements: Statement[]) => Statement[];
}

export function itemIndex(): Int {
  return new Int(makeNode('item', 'int', [], { varying: true }));
}

/** This item's value in a column of the source stream. */
export function column(index: number, type: ScalarType): Node {
  return makeNode('column', type, [], { immediate: index, varying: true });
}

/** Whether an update that writes this to a column leaves it as it is. */
export const passesThrough = ({ operation, immediate }: Node, column: number): boolean =>
  operation === 'column' && immediate === column;

/** A place in a buffer of 32-bit words. Buffer 0 holds the parameters, and the job's lookups follow. */
export class Address {
  constructor(
    private readonly base: Int = int(0),
    private readonly offset = 0,
    private readonly buffer = 0,
  ) {}

  plus(words: IntLike): Address {
    if (typeof words === 'number') return new Address(this.base, this.offset + words, this.buffer);
    return new Address(this.base.add(words), this.offset, this.buffer);
  }
  float(word = 0): Float {
    return new Float(this.read('float', word));
  }
  int(word = 0): Int {
    return new Int(this.read('int', word));
  }
  /** Reads consecutive words into a value shaped like `shape`. */
  load<T extends Expression<T>>(shape: T, word = 0): T {
    return shape.withNodes(shape.nodes().map((node, i) => this.read(node.type, word + i)));
  }

  /** Of `count` records that start here, each with its first item in word 0: the one that this item falls in. */
  recordOfItem(count: Int, words: number): Int {
    const found = bisect(count, (index) => this.plus(index.mul(words)).int().atMost(itemIndex()));
    const inputs = [this.base.node, count.node, int(words).node];
    found.node.loop!.scan = makeNode('scan', 'int', inputs, {
      immediate: this.offset,
      buffer: this.buffer,
      varying: true,
    });
    return found;
  }

  private read(type: ScalarType, word: number): Node {
    return makeNode('read', type, [this.base.node], { immediate: this.offset + word, buffer: this.buffer });
  }
}

export function lookup(buffer: number): Address {
  return new Address(int(0), 0, buffer);
}

export function entriesIn(buffer: number): Int {
  return new Int(makeNode('entries', 'int', [], { buffer }));
}

/**
 * Folds `body` over 0 … count − 1. The count is the same for every item, so SIMD lanes stay in step. `goesOn` picks a
 * flag of the state: an item leaves the loop once that is false, and the loop ends when all have left. With
 * `keepsState`, the body promises to change nothing for an item that has left, which spares a `select` for each part.
 */
export function repeat<T extends Expression<T>>(
  count: Int,
  initial: T,
  body: (state: T, index: Int) => T,
  goesOn?: (state: T) => Bool,
  keepsState = false,
): T {
  if (count.node.varying) throw new Error('A loop must run the same number of times for every item.');
  const plan = { count: count.node, initial: initial.nodes(), keepsState };
  const results = loopOver(plan, (nodes, index, loop) => {
    const state = initial.withNodes(nodes);
    loop.goesOn = goesOn?.(state).node.immediate;
    return body(state, new Int(index)).nodes();
  });
  return initial.withNodes(results);
}

/** Makes a loop, and gives its results. */
export function loopOver(
  plan: Omit<Loop, 'order' | 'next'>,
  body: (state: Node[], index: Node, loop: Loop) => Node[],
): Node[] {
  const loop: Loop = { ...plan, order: nodesMade, next: [] };
  const stateOf = (operation: 'loopState' | 'loopResult', inside: readonly Loop[]): Node[] =>
    loop.initial.map(({ type }, immediate) =>
      makeNode(operation, type, [], { loop, immediate, inside, varying: true }),
    );
  const index = makeNode('loopIndex', 'int', [], { loop, inside: [loop] });
  loop.next = body(stateOf('loopState', [loop]), index, loop);
  const outer = enclosingLoops([loop.count, ...loop.initial, ...loop.next]).filter((other) => other !== loop);
  return stateOf('loopResult', outer);
}

/**
 * Like a `select` between `change(value)` and `value`, but a branch. Where it is not needed, a kernel skips what depends
 * on `value`, and a shader all that `change` makes.
 */
export function onlyWhere<T extends Expression<T>>(condition: Bool, value: T, change: (value: T) => T): T {
  return repeat(
    int(1),
    new Struct({ condition, value }),
    ({ parts }) => new Struct({ ...parts, value: change(parts.value) }),
    ({ parts }) => parts.condition,
  ).parts.value;
}

/** Several expressions as one, for the state of a loop or the two sides of a `select`. */
export class Struct<T extends { [Name in keyof T]: Expression<T[Name]> }> implements Expression<Struct<T>> {
  constructor(readonly parts: T) {}

  private names(): (keyof T & string)[] {
    return Object.keys(this.parts).sort() as (keyof T & string)[];
  }
  nodes(): Node[] {
    return this.names().flatMap((name) => this.parts[name].nodes());
  }
  withNodes(nodes: readonly Node[]): Struct<T> {
    const remaining = [...nodes];
    const parts = this.names().map((name) => {
      const part = this.parts[name];
      return [name, part.withNodes(remaining.splice(0, part.nodes().length))];
    });
    return new Struct(Object.fromEntries(parts) as T);
  }
}

/** The last index below `count` for which `reached` holds, or 0. It must hold up to some index and for none after. */
export function bisect(count: Int, reached: (index: Int) => Bool): Int {
  // The exponent of count − 1 as a float gives the number of halvings.
  const halvings = count.sub(1).max(0).toFloat().bits().shiftRight(23).sub(126);
  return repeat(halvings, new Struct({ low: int(0), high: count }), ({ parts: { low, high } }) => {
    const middle = low.add(high).shiftRight(1);
    return reached(middle).select(new Struct({ low: middle, high }), new Struct({ low, high: middle }));
  }).parts.low;
}

/** The values of one entry of a `records` stream, padded to a multiple of four. */
export function recordOf(...values: { nodes(): Node[] }[]): Node[] {
  const nodes = values.flatMap((value) => value.nodes());
  return [...nodes, ...Array<Node>(-nodes.length & 3).fill(int(0).node)];
}
