/** The typed scalars of the expression language. They are immutable: each method returns a new expression. */
import { constantNode, makeNode, type Node, type Operation, type ScalarType, simplified } from './graph';

/** A value made of scalar nodes, which `select`, loops and streams can take apart and put together. */
export interface Expression<Self> {
  nodes(): Node[];
  withNodes(nodes: readonly Node[]): Self;
}

export type FloatLike = Float | number;
export type IntLike = Int | number;

export abstract class Scalar<Self> implements Expression<Self> {
  constructor(readonly node: Node) {}

  abstract withNodes(nodes: readonly Node[]): Self;

  nodes(): Node[] {
    return [this.node];
  }

  protected combine(operation: Operation, other?: Scalar<Self> | number, type: ScalarType = this.node.type): Node {
    if (other === undefined) return simplified(operation, type, [this.node]);
    const operand = typeof other === 'number' ? constantNode(this.node.type, other) : other.node;
    return simplified(operation, type, [this.node, operand]);
  }

  protected apply(operation: Operation, other?: Scalar<Self> | number): Self {
    return this.withNodes([this.combine(operation, other)]);
  }
}

export class Bool extends Scalar<Bool> {
  withNodes([node]: readonly Node[]): Bool {
    return new Bool(node);
  }
  and(other: Bool): Bool {
    return this.apply('and', other);
  }
  or(other: Bool): Bool {
    return this.apply('or', other);
  }
  not(): Bool {
    return this.apply('not');
  }
  /** 1 or 0. */
  toFloat(): Float {
    return this.select(float(1), float(0));
  }
  /** Both sides are computed; only the result is chosen. */
  select<T extends Expression<T>>(whenTrue: T, whenFalse: T): T {
    const others = whenFalse.nodes();
    return whenTrue.withNodes(
      whenTrue.nodes().map((node, i) => simplified('select', node.type, [this.node, node, others[i]])),
    );
  }
}

abstract class Numeric<Self> extends Scalar<Self> {
  add(other: Numeric<Self> | number): Self {
    return this.apply('add', other);
  }
  sub(other: Numeric<Self> | number): Self {
    return this.apply('sub', other);
  }
  mul(other: Numeric<Self> | number): Self {
    return this.apply('mul', other);
  }
  min(other: Numeric<Self> | number): Self {
    return this.apply('min', other);
  }
  max(other: Numeric<Self> | number): Self {
    return this.apply('max', other);
  }
  less(other: Numeric<Self> | number): Bool {
    return new Bool(this.combine('less', other, 'bool'));
  }
  atMost(other: Numeric<Self> | number): Bool {
    return new Bool(this.combine('lessOrEqual', other, 'bool'));
  }
  greater(other: Numeric<Self> | number): Bool {
    return this.reversed('less', other);
  }
  atLeast(other: Numeric<Self> | number): Bool {
    return this.reversed('lessOrEqual', other);
  }
  equals(other: Numeric<Self> | number): Bool {
    return new Bool(this.combine('equal', other, 'bool'));
  }

  private reversed(comparison: Operation, other: Numeric<Self> | number): Bool {
    return new Bool(makeNode(comparison, 'bool', this.combine(comparison, other, 'bool').inputs.toReversed()));
  }
}

/** A 32-bit float. In a kernel every operation rounds to nearest, on both targets; a shader rounds as its GPU does. */
export class Float extends Numeric<Float> {
  withNodes([node]: readonly Node[]): Float {
    return new Float(node);
  }
  div(other: FloatLike): Float {
    return this.apply('div', other);
  }
  neg(): Float {
    return this.mul(-1);
  }
  sqrt(): Float {
    return this.apply('sqrt');
  }
  abs(): Float {
    return this.apply('abs');
  }
  floor(): Float {
    return this.apply('floor');
  }
  /** Rounds toward zero. */
  toInt(): Int {
    return new Int(makeNode('toInt', 'int', [this.node]));
  }
  bits(): Int {
    return new Int(makeNode('reinterpret', 'int', [this.node]));
  }
}

/** A signed 32-bit integer that wraps. */
export class Int extends Numeric<Int> {
  withNodes([node]: readonly Node[]): Int {
    return new Int(node);
  }
  and(other: IntLike): Int {
    return this.apply('and', other);
  }
  or(other: IntLike): Int {
    return this.apply('or', other);
  }
  xor(other: IntLike): Int {
    return this.apply('xor', other);
  }
  shiftLeft(bits: number): Int {
    if (bits === 0) return this;
    return new Int(makeNode('shiftLeft', 'int', [this.node], { immediate: bits }));
  }
  /** Fills with zeros. */
  shiftRight(bits: number): Int {
    return new Int(makeNode('shiftRight', 'int', [this.node], { immediate: bits }));
  }
  toFloat(): Float {
    return new Float(makeNode('toFloat', 'float', [this.node]));
  }
  asFloatBits(): Float {
    return new Float(makeNode('reinterpret', 'float', [this.node]));
  }
}

export function float(value: FloatLike): Float {
  return typeof value === 'number' ? new Float(constantNode('float', value)) : value;
}

export function int(value: IntLike): Int {
  return typeof value === 'number' ? new Int(constantNode('int', value)) : value;
}

export function bool(value: boolean): Bool {
  return new Bool(constantNode('bool', Number(value)));
}
