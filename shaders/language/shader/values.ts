/**
 * The host's values as a formula's arguments. As in a kernel, numbers arrive as expressions and can change freely, while
 * strings, flags and what is left out shape the code.
 */
import type { Float } from '../scalars';
import { Vec2, Vec3, Vec4 } from '../vectors';
import { Texture } from './inputs';

/** What the host gives for an argument of this type. */
export type HostValue<T> = T extends Float
  ? number
  : T extends Vec2 | Vec3 | Vec4
    ? readonly number[]
    : T extends Texture | string | boolean | undefined
      ? T
      : { readonly [Name in keyof T]: HostValue<T[Name]> };

function mapped(value: unknown, change: (numbers: readonly number[]) => unknown): unknown {
  if (typeof value === 'number' || Array.isArray(value)) return change([value].flat());
  if (typeof value !== 'object' || value instanceof Texture) return value;
  const parts = value as Record<string, unknown>;
  return Object.fromEntries(
    Object.keys(parts)
      .sort()
      .map((name) => [name, mapped(parts[name], change)]),
  );
}

/** Equal for values that give the same code. */
export function shapeOf(values: object): string {
  return JSON.stringify(mapped(values, ({ length }) => length));
}

export function floatsOf(values: object): number[] {
  const floats: number[] = [];
  mapped(values, (numbers) => floats.push(...numbers));
  return floats;
}

/** `floatAt` reads the list that `floatsOf` gives, from wherever it has been put. */
export function argumentsOf<T>(values: HostValue<T>, floatAt: (index: number) => Float): T {
  let taken = 0;
  return mapped(values, (numbers) => {
    const parts = numbers.map(() => floatAt(taken++));
    return parts.length === 1 ? parts[0] : new [Vec2, Vec3, Vec4][parts.length - 2](parts);
  }) as T;
}
