/** The least and the most that each node of a graph can be. */
import type { Node } from '../../../shaders/language/graph';
import { type Float, float } from '../../../shaders/language/scalars';
import type { Range } from '../values';
import { largest } from './limits';

/** A condition is from 0 to 1 unless it is settled. */
export type Interval = Range<number>;
export type RangeRule = (...args: Interval[]) => Interval;

export const between = (min: number, max: number): Interval => ({ min, max });
export const within = (most: number): Interval => between(-most, most);

const unknown = within(Infinity);

export function spanning(...values: number[]): Interval {
  return values.some(Number.isNaN) ? unknown : between(Math.min(...values), Math.max(...values));
}

/** For a function that only rises or only falls in each argument, and so is extreme where they all are. */
export function atCorners(exact: (...args: number[]) => number): RangeRule {
  return (...args) =>
    spanning(
      ...Array.from({ length: 2 ** args.length }, (_, corner) =>
        Math.fround(exact(...args.map(({ min, max }, i) => ((corner >> i) & 1 ? max : min)))),
      ),
    );
}

/** For a function that kernels work out to about six digits. */
export function roughly(rule: RangeRule): RangeRule {
  return (...args) => {
    const { min, max } = rule(...args);
    return between(min - Math.abs(min) * 1e-4 - 1e-6, max + Math.abs(max) * 1e-4 + 1e-6);
  };
}

export function magnitude({ min, max }: Interval): Interval {
  return between(Math.max(0, min, -max), Math.max(-min, max));
}

const product = atCorners((a, b) => a && b && a * b);
const quotient = atCorners((a, b) => a / b);
const settled = (isSure: boolean, isPossible: boolean): Interval => between(+isSure, +isPossible);

const rules: Partial<Record<Node['operation'], RangeRule>> = {
  add: atCorners((a, b) => a + b),
  sub: atCorners((a, b) => a - b),
  mul: product,
  // A quotient is only ever used where its divisor is clear of 0.
  div: (a, b) =>
    b.min >= 0 ? quotient(a, between(Math.max(b.min, 1 / largest), b.max)) : b.max < 0 ? quotient(a, b) : unknown,
  min: atCorners(Math.min),
  max: atCorners(Math.max),
  sqrt: atCorners((a) => Math.sqrt(Math.max(a, 0))),
  floor: atCorners(Math.floor),
  abs: magnitude,
  and: atCorners(Math.min),
  or: atCorners(Math.max),
  not: atCorners((a) => 1 - a),
  less: (a, b) => settled(a.max < b.min, a.min < b.max),
  lessOrEqual: (a, b) => settled(a.max <= b.min, a.min <= b.max),
  equal: (a, b) => settled(false, a.min <= b.max && b.min <= a.max),
  select: ({ min, max }, a, b) => (min ? a : max ? spanning(a.min, a.max, b.min, b.max) : b),
};

export class Intervals {
  private readonly known = new Map<Node, Interval>();

  of(node: Node): Interval {
    let interval = this.known.get(node);
    if (!interval) this.known.set(node, (interval = this.workOut(node)));
    return interval;
  }

  /** For an input, or a result that is known better than its steps tell. What is known already stands. */
  assume({ node }: Float, interval: Interval): void {
    if (node.operation !== 'constant' && !this.known.has(node)) this.known.set(node, interval);
  }

  /** Adds a step only for a side that the value may pass. With the limit first, both back ends would give it for a NaN. */
  clamp(value: Float, { min, max }: Interval): Float {
    const known = this.of(value.node);
    if (value.node.operation === 'constant') return float(Math.min(Math.max(known.min, min), max));
    const raised = known.min >= Math.fround(min) ? value : float(min).max(value);
    return known.max <= Math.fround(max) ? raised : float(max).min(raised);
  }

  private workOut({ operation, type, inputs, immediate }: Node): Interval {
    if (operation === 'constant') return between(immediate, immediate);
    const rule = type !== 'int' && rules[operation];
    if (!rule) return unknown;
    const args = inputs.map((input) => this.of(input));
    const isSquare = operation === 'mul' && inputs[0] === inputs[1];
    return isSquare ? rule(...args.map(magnitude)) : rule(...args);
  }
}
