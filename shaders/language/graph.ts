/** The nodes that expressions are made of. Every node is one scalar for one item; vectors are groups of them. */

export type ScalarType = 'float' | 'int' | 'bool';

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'sqrt' | 'abs' | 'floor';
export type Logic = 'and' | 'or' | 'xor' | 'not' | 'less' | 'lessOrEqual' | 'equal' | 'select';
export type Conversion = 'toFloat' | 'toInt' | 'reinterpret' | 'shiftLeft' | 'shiftRight';
export type Source =
  'constant' | 'item' | 'column' | 'read' | 'entries' | 'scan' | 'loopIndex' | 'loopState' | 'loopResult';
export type Operation = Arithmetic | Logic | Conversion | Source | 'native';

export interface Loop {
  /** How many nodes were made before it, so the highest number is the innermost loop. */
  readonly order: number;
  readonly count: Node;
  readonly initial: readonly Node[];
  next: readonly Node[];
  /** The part of the state that says whether an item goes on. One that does not keeps its state. */
  goesOn?: number;
  /** The body itself leaves such an item's state as it is. */
  keepsState?: boolean;
  /** Gives the same result with no search, where the items are run in order. */
  scan?: Node;
}

/** Something that a shader names: an input, an output or a texture. */
export interface Variable {
  /** `foreign` belongs to the shader that the code is placed in, and `global` carries a value between such places. */
  readonly kind: 'attribute' | 'varying' | 'uniform' | 'matrix' | 'builtin' | 'foreign' | 'global' | ResourceKind;
  readonly name: string;
  /** Its components. */
  readonly size: number;
  /** It is an array of this many. */
  readonly length?: number;
  /** Of an attribute that holds no floats. */
  readonly type?: ScalarType;
  /** A varying that is not interpolated. */
  readonly isFlat?: boolean;
}

export type ResourceKind = 'texture' | 'storage' | 'atomics';

/** One operation of a shading language, on whole vectors. */
export interface Native {
  readonly name: string;
  readonly args: readonly (readonly Node[])[];
  /** The components of its result. */
  readonly size: number;
  readonly variable?: Variable;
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
  /** How many nodes were made before it. A shader computes it inside the branches and loops that were open then. */
  readonly serial: number;
  /** What a shader computes in its place, and which component of that it is. Kernels take no notice. */
  native?: readonly [Native, component: number];
}

export let nodesMade = 0;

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
    serial: nodesMade++,
    native: details?.native,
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

/** Lets a shader use an operation of its own for `exact`, which was worked out from `args` and rounds alike everywhere. */
export function withNative<T extends { nodes(): Node[] }>(name: string, args: { nodes(): Node[] }[], exact: T): T {
  const nodes = exact.nodes();
  const native = { name, args: args.map((arg) => arg.nodes()), size: nodes.length };
  const newest = native.args.reduce((most, arg) => arg.reduce((last, { serial }) => Math.max(last, serial), most), 0);
  // Simplifying can give back a constant or an older node, and those stay as they are.
  nodes.forEach((node, i) => node.serial > newest && node.inputs.length > 0 && (node.native = [native, i]));
  return exact;
}

/** The signs that WGSL and GLSL both write between two operands. */
export const operators: Partial<Record<Operation, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  and: '&',
  or: '|',
  xor: '^',
  less: '<',
  lessOrEqual: '<=',
  equal: '==',
};
