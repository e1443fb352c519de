/** Orders a graph for the emitters: each value once, nothing unused, and each as far out of loops as it can go. */
import type { Loop, Node, Operation } from './graph';

export interface Value {
  readonly id: number;
  readonly node: Node;
  readonly inputs: readonly Value[];
  /** How often values of its own block use it, or `Infinity` if anything else does. */
  uses: number;
  /** The values whose newest input it is, as a linked list. One that computes the same as another is found there. */
  firstUser?: Value;
  nextUser?: Value;
}

export interface LoopBlock {
  readonly count: Value;
  readonly index: Value;
  readonly state: readonly Value[];
  readonly initial: readonly Value[];
  body: Statement[];
  next: readonly Value[];
  /** One of `state`. */
  goesOn?: Value;
  readonly keepsState?: boolean;
}

export type Statement = Value | LoopBlock;

const commutative = new Set<Operation>(['add', 'mul', 'and', 'or', 'xor', 'equal']);

function computesSame(value: Value, node: Node, inputs: readonly Value[]): boolean {
  const { operation, type, immediate, buffer, inside } = value.node;
  if (immediate !== node.immediate || operation !== node.operation || type !== node.type) return false;
  if (buffer !== node.buffer || inputs.some((input, i) => input !== value.inputs[i])) return false;
  // A loop's state and its result are one variable, so the same sum of it means one thing inside and another after.
  return (
    inside === node.inside ||
    (inside.length === node.inside.length && inside.every((loop) => node.inside.includes(loop)))
  );
}

export class Schedule {
  /** Values that are the same for every item. */
  readonly shared: Statement[] = [];
  readonly perItem: Statement[] = [];
  /** Every value, by id. */
  readonly values: Value[] = [];
  /** By the node's serial, which is much quicker to look up than an object. */
  private readonly placed = new Map<number, Value>();
  /** Those with no inputs, in such a list for each immediate. */
  private readonly leaves = new Map<number, Value>();
  private readonly blocks = new Map<Loop, LoopBlock>();

  /** `inOrder`: the items will be run one after another. */
  constructor(private readonly inOrder = false) {}

  /** Schedules a node and all that it needs. */
  place(node: Node): Value {
    const value = this.valueFor(node);
    value.uses = Infinity;
    return value;
  }

  private valueFor(node: Node): Value {
    let value = this.placed.get(node.serial);
    if (!value)
      this.placed.set(node.serial, (value = node.loop ? this.placeLoopValue(node, node.loop) : this.placePlain(node)));
    return value;
  }

  private placePlain(node: Node): Value {
    const inputs = node.inputs.map((input) => this.valueFor(input));
    if (commutative.has(node.operation) && inputs[0].id > inputs[1].id) inputs.reverse();
    let newest = inputs.at(0);
    for (const input of inputs) if (input.id > newest!.id) newest = input;
    const first = newest ? newest.firstUser : this.leaves.get(node.immediate);
    for (let other = first; other; other = other.nextUser) if (computesSame(other, node, inputs)) return other;
    const value = this.declare(node, inputs);
    value.nextUser = first;
    if (newest) newest.firstUser = value;
    else this.leaves.set(node.immediate, value);
    const home = this.homeOf(node);
    home.push(value);
    for (const input of inputs) input.uses += this.homeOf(input.node) === home ? 1 : Infinity;
    return value;
  }

  private placeLoopValue(node: Node, loop: Loop): Value {
    if (this.inOrder && loop.scan) return this.valueFor(loop.scan);
    // The index and the state are only ever met inside the body, which is placed through a result.
    const block = this.blocks.get(loop) ?? this.placeLoop(loop, node);
    return node.operation === 'loopIndex' ? block.index : block.state[node.immediate];
  }

  private placeLoop(loop: Loop, result: Node): LoopBlock {
    const block: LoopBlock = {
      count: this.place(loop.count),
      initial: loop.initial.map((node) => this.place(node)),
      index: this.declare({ ...result, operation: 'loopIndex', type: 'int', varying: false }, []),
      state: loop.initial.map(({ type }) => this.declare({ ...result, operation: 'loopState', type }, [])),
      keepsState: loop.keepsState,
      body: [],
      next: [],
    };
    this.blocks.set(loop, block);
    block.next = loop.next.map((node) => this.place(node));
    block.goesOn = block.state[loop.goesOn ?? -1];
    this.homeOf(result).push(block);
    return block;
  }

  private declare(node: Node, inputs: readonly Value[]): Value {
    const value = { id: this.values.length, node, inputs, uses: 0, firstUser: undefined, nextUser: undefined };
    this.values.push(value);
    return value;
  }

  private homeOf({ inside, varying }: Node): Statement[] {
    if (inside.length === 0) return varying ? this.perItem : this.shared;
    return this.blocks.get(inside.reduce((a, b) => (a.order > b.order ? a : b)))!.body;
  }
}
