/** Rebuilds a kernel for inputs that are known, without all that they decide. It gives the same numbers. */
import {
  constantNode,
  isConstant,
  type Loop,
  makeNode,
  type Node,
  type ScalarType,
  simplified,
} from '../../shaders/language/graph';
import { type Kernel, loopOver, passesThrough } from '../../shaders/language/kernel';
import { Bool } from '../../shaders/language/scalars';
import { Interpreter } from '../fields/expressions/interpreter';
import { slot } from '../stack/slots';

export interface Known {
  readonly settings: Int32Array;
  /** By their slots. */
  readonly parameters: ReadonlyMap<number, number>;
  /** A constant for each column of the source that is the same for all items. */
  readonly columns?: readonly (Node | undefined)[];
}

/** A longer loop stays one, so that the kernel stays small. */
const mostUnrolled = 8;

export const isFixed = ({ operation }: Node): boolean => operation === 'constant';

/** Of a node whose inputs are constants. The host has other NaNs than a kernel, and its whole numbers wrap. */
function folded(node: Node): Node {
  const [value] = new Interpreter([node]).run(() => 0);
  const isExact = node.operation === 'toInt' ? Math.abs(node.inputs[0].immediate) < 2 ** 31 : !Number.isNaN(value);
  return isExact ? constantNode(node.type, value) : node;
}

/** How far into the settings an address lies, if that is known. */
function placeInSettings({ operation, inputs: [a, b], buffer, immediate }: Node): number {
  if (operation === 'add' && isFixed(b)) return placeInSettings(a) + b.immediate;
  return operation === 'read' && !buffer && isConstant(a, 0) && immediate === slot.settings ? 0 : NaN;
}

function knownWord(address: Node, word: number, type: ScalarType, { settings, parameters }: Known): Node | undefined {
  const words = type === 'float' ? new Float32Array(settings.buffer, settings.byteOffset, settings.length) : settings;
  const value = isConstant(address, 0) ? parameters.get(word) : words[placeInSettings(address) + word];
  return value === undefined ? undefined : constantNode(type, value);
}

/** The node with other inputs, or something simpler that is equal to it. */
function simplest(node: Node, inputs: readonly Node[], known: Known): Node {
  const { operation, type, immediate, buffer } = node;
  if (operation === 'column') return known.columns?.[immediate] ?? node;
  if (inputs.length === 0) return node;
  const made = makeNode(operation, type, inputs, { immediate, buffer, varying: operation === 'scan' || undefined });
  if (operation === 'read') return (!buffer && knownWord(inputs[0], immediate, type, known)) || made;
  if (operation === 'scan') return made;
  if (inputs.every(isFixed)) return folded(made);
  if (operation === 'div' && isConstant(inputs[1], 1)) return inputs[0];
  if (operation === 'and' || (operation === 'or' && type === 'bool')) {
    const decisive = inputs.find((input) => isConstant(input, operation === 'or' ? 1 : 0));
    if (decisive) return decisive;
  }
  return immediate ? made : simplified(operation, type, inputs);
}

/** What the nodes of a kernel become, or those in one turn of a loop. */
class Scope {
  private readonly nodes = new Map<Node, Node>();
  private readonly results = new Map<Loop, readonly Node[]>();

  constructor(
    private readonly known: Known,
    private readonly turn?: { outer: Scope; loop: Loop; index: Node; state: readonly Node[] },
  ) {}

  readonly of = (node: Node): Node => {
    const { nodes, turn } = this;
    if (turn && !node.inside.includes(turn.loop)) return turn.outer.of(node);
    if (!nodes.has(node)) nodes.set(node, this.rebuild(node));
    return nodes.get(node)!;
  };

  private rebuild(node: Node): Node {
    const { operation, loop, immediate } = node;
    if (!loop) return simplest(node, node.inputs.map(this.of), this.known);
    if (operation === 'loopIndex') return this.turn!.index;
    if (operation === 'loopState') return this.turn!.state[immediate];
    if (!this.results.has(loop)) this.results.set(loop, this.run(loop));
    return this.results.get(loop)![immediate];
  }

  private run(loop: Loop): readonly Node[] {
    const { goesOn, scan } = loop;
    const [count, initial] = [this.of(loop.count), loop.initial.map(this.of)];
    const body = (state: readonly Node[], index: Node): Node[] =>
      loop.next.map(new Scope(this.known, { outer: this, loop, index, state }).of);
    if (goesOn !== undefined && isConstant(initial[goesOn], 0)) return initial;
    // Where items can leave a loop, only its first turn is sure.
    const most = goesOn === undefined ? mostUnrolled : Number(isFixed(initial[goesOn]));
    if (scan || !isFixed(count) || count.immediate > most)
      return loopOver({ ...loop, count, initial, scan: scan && this.of(scan) }, body);
    let state = initial;
    for (let index = 0; index < count.immediate; index++) state = body(state, constantNode('int', index));
    return state;
  }
}

export function specialize(kernel: Kernel, known: Known): Kernel {
  const { of } = new Scope(known);
  const appends = kernel.appends.map((append) => ({
    ...append,
    when: new Bool(of(append.when.node)),
    // A constant would have to be written again in each step.
    values: append.values.map((node, i) => (append.mode === 'update' && passesThrough(node, i) ? node : of(node))),
  }));
  return { ...kernel, appends };
}
