/**
 * The host's values as a formula's arguments. Numbers, flags, images and tables arrive as expressions and can change
 * freely, while strings and what is left out shape the code.
 */
import type { Bool, Float } from '../scalars';
import { Vec2, Vec3, Vec4 } from '../vectors';
import { type Table, Texture } from './inputs';

/** A number that moves as a system plays: (start + rate × seconds) % period. The host works it out, in doubles. */
export class Clock {
  constructor(
    readonly start: number,
    readonly rate: number,
    readonly period = Infinity,
  ) {}
}

/** What the host gives for an argument of this type. */
export type HostValue<T, Scalar = number> = T extends Float
  ? Scalar
  : T extends Bool
    ? boolean
    : T extends Vec2 | Vec3 | Vec4
      ? readonly Scalar[]
      : T extends Table
        ? Float32Array
        : T extends Texture | string | undefined
          ? T
          : { readonly [Name in keyof T]: HostValue<T[Name], Scalar> };

export type Leaf = number | Clock | boolean | Texture | Float32Array;

function mapped(value: unknown, change: (leaf: Leaf) => unknown): unknown {
  if (value === undefined || typeof value === 'string') return value;
  if (Array.isArray(value)) return new [Vec2, Vec3, Vec4][value.length - 2](value.map(change) as Float[]);
  if (Object.getPrototypeOf(value) !== Object.prototype) return change(value as Leaf);
  const result: Record<string, unknown> = {};
  for (const name of Object.keys(value!).sort()) result[name] = mapped((value as typeof result)[name], change);
  return result;
}

/** Equal for values that can share their code. */
export function shapeOf(values: object): string {
  return JSON.stringify(mapped(values, (leaf) => (leaf instanceof Texture ? leaf.name : 0)));
}

export function leavesIn<T extends Leaf = Leaf>(values: object): T[] {
  const leaves: T[] = [];
  mapped(values, (leaf) => leaves.push(leaf as T));
  return leaves;
}

/** `argumentAt` stands in for each of the list that `leavesIn` gives. */
export function argumentsOf<T>(values: HostValue<T>, argumentAt: (index: number) => unknown): T {
  let taken = 0;
  return mapped(values, () => argumentAt(taken++)) as T;
}
