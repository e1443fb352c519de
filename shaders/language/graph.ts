/** The nodes that expressions are made of. Every node is one scalar for one item; vectors are groups of them. */

export type ScalarType = 'float' | 'int' | 'bool';

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'sqrt' | 'abs' | 'floor';
export type Logic = 'and' | 'or' | 'xor' | 'not' | 'less' | 'lessOrEqual' | 'equal' | 'select';
export type Conversion = 'toFloat' | 'toInt' | 'reinterpret' | 'shiftLeft' | 'shiftRight';
export type Source = 'constant' | 'item' | 'column' | 'read' | 'entries' | 'loopIndex' | 'loopState' | 'loopResult';
export type Operation = Arithmetic | Logic | Conversion | Source;

export interface Loop {
  /** Inner loops are made after the loops around them, so the highest number is the innermost. */
  readonly order: number;
  readonly count: Node;
  readonly initial: readonly Node[];
  next: readonly Node[];
  /** The part of the state that says whether an item goes on. One that does not keeps its state. */
  goesOn?: number;
}

export interface Node {
  readonly operation: Operation;
  readonly type: ScalarType;
  readonly inputs: readonly Node[];
  /** The constant, column, word offset, shift or loop state that the operation names. */
  readonly immediate: number;
  /** For `read` and `entries`: which of the job's buffers. */
  readonly buffer?: number;
  readonly loop?: Loop;
  /** Whether it can differ from item to item. */
  readonly varying: boolean;
  /** The loops that it must be computed inside. */
  readonly inside: readonly Loop[];
}

const noLoops: readonly Loop[] = [];

export function enclosingLoops(nodes: readonly Node[]): readonly Loop[] {
  // Every node that is made comes through here, and nearly all can share a list with one of their inputs.
  let loops = noLoops;
  for (const { inside } of nodes) {
    if (inside === loops || inside.length === 0) continue;
    loops = loops.length === 0 ? inside : [...new Set([...loops, ...inside])];
  }
  return loops;
}

export function makeNode(
  operation: Operation,
  type: ScalarType,
  inputs: readonly Node[],
  details?: Partial<Node>,
): Node {
  return {
    operation,
    type,
    inputs,
    immediate: details?.immediate ?? 0,
    buffer: details?.buffer,
    loop: details?.loop,
    varying: details?.varying ?? inputs.some(isVarying),
    inside: details?.inside ?? enclosingLoops(inputs),
  };
}

const isVarying = (node: Node): boolean => node.varying;

export function constantNode(type: ScalarType, value: number): Node {
  return makeNode('constant', type, [], { immediate: type === 'float' ? Math.fround(value) : value | 0 });
}

export function isConstant(node: Node, value: number): boolean {
  return node.operation === 'constant' && node.immediate === value;
}

const folds: Partial<Record<Operation, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
};

/** Drops arithmetic that changes nothing, so that what a system does not use never reaches its kernel. */
export function simplified(operation: Operation, type: ScalarType, inputs: readonly Node[]): Node {
  const [a, b, c] = inputs;
  const fold = folds[operation];
  if (fold && type === 'float' && a.operation === 'constant' && b.operation === 'constant') {
    return constantNode(type, fold(a.immediate, b.immediate));
  }
  switch (operation) {
    case 'add':
    case 'or':
      if (isConstant(a, 0)) return b;
      if (isConstant(b, 0)) return a;
      break;
    case 'sub':
      if (isConstant(b, 0)) return a;
      if (a === b) return constantNode(type, 0);
      break;
    case 'mul':
      if (isConstant(a, 0) || isConstant(b, 1)) return a;
      if (isConstant(b, 0) || isConstant(a, 1)) return b;
      break;
    case 'and':
      if (type === 'bool' && isConstant(a, 1)) return b;
      if (type === 'bool' && isConstant(b, 1)) return a;
      break;
    case 'select':
      if (a.operation === 'constant') return a.immediate ? b : c;
      if (b === c || (b.operation === 'constant' && isConstant(c, b.immediate))) return b;
      break;
  }
  return makeNode(operation, type, inputs);
}
