/** Checks what a game gives for a parameter. The usual forms make no garbage, since games set them in every frame. */
import { limits } from '../../base/limits';
import type { Parameter, ParameterValue } from '../../fields/parameters';
import { isRecord } from '../../fields/schema';
import { complaint, FieldError, validate } from '../../fields/validate';
import { valueSchemaOf } from '../../format/parameters';
import { Sample } from './track';

export interface SceneOptions {
  readonly rightHanded?: boolean;
  /** Whether a value is a node that has not been disposed of. */
  isNode?(value: unknown): boolean;
}

/** The value that was last checked, in the simulation's space, and for each of its points the node to follow. */
export const checked = new Sample(3 * limits.pathPoints);
export const checkedNodes: unknown[] = Array.from({ length: limits.pathPoints });

type Parts = Record<'x' | 'y' | 'z' | 'r' | 'g' | 'b', number> & { a?: number };

/** Kernels' floats would overflow in the square of a much greater distance. */
const farthest = 1e12;

/** Each part goes straight into this, since passing one on would box it. NaN stands for anything that is no number. */
const parts = new Float64Array(4);

function readList(list: readonly unknown[]): void {
  for (let i = 0; i < list.length; i++) parts[i] = typeof list[i] === 'number' ? (list[i] as number) : NaN;
}

function takePoint(value: unknown, scene: SceneOptions): boolean {
  const { numbers, length: at } = checked;
  checked.length += 3;
  const node = (checkedNodes[at / 3] = scene.isNode?.(value) ? value : undefined);
  if (node) return true;
  if (Array.isArray(value) && value.length === 3) readList(value);
  else if (isRecord(value) && !('w' in value)) {
    const { x, y, z } = value as Parts;
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return false;
    parts[0] = x;
    parts[1] = y;
    parts[2] = z;
  } else return false;
  if (scene.rightHanded) parts[2] = 0 - parts[2];
  for (let axis = 0; axis < 3; axis++) {
    if (!(Math.abs(parts[axis]) <= farthest)) return false;
    numbers[at + axis] = parts[axis];
  }
  return true;
}

/** A colour of three.js is linear, and writes its sRGB parts into an object that it is given. */
type ThreeColor = { getRGB?(into: unknown, colorSpace: string): Parts };
const inSrgb = {};

/** It leaves rare forms and all faults to the schema. */
function takeColor(value: unknown): boolean {
  parts[3] = 1;
  if (Array.isArray(value) && (value.length === 3 || value.length === 4)) readList(value);
  else if (isRecord(value)) {
    const color = (value as ThreeColor).getRGB?.(inSrgb, 'srgb') ?? (value as Parts);
    const { r, g, b } = color;
    if (typeof r !== 'number' || typeof g !== 'number' || typeof b !== 'number') return false;
    parts[0] = r;
    parts[1] = g;
    parts[2] = b;
    if ('a' in color) parts[3] = typeof color.a === 'number' ? color.a : NaN;
  } else return false;
  for (let i = 0; i < 4; i++) {
    if (!(parts[i] >= 0 && parts[i] <= 1)) return false;
    checked.numbers[checked.length++] = parts[i];
  }
  return true;
}

const notPoint = complaint('expected three finite numbers, a vector, or a node that is not disposed;');
const notPath = complaint(`expected a list of 1 to ${limits.pathPoints} points or nodes;`);

/** Leaves it in `checked`, or throws a `FieldError`. `null` stands for the default. */
export function checkGiven(parameter: Parameter, value: unknown, scene: SceneOptions): void {
  const { name, type } = parameter;
  checked.unset();
  if (value === null) return;
  checked.source = 1;
  if (type === 'point') {
    if (!takePoint(value, scene)) throw new FieldError([name], notPoint({ input: value }));
  } else if (type === 'path') {
    if (!Array.isArray(value) || value.length < 1 || value.length > limits.pathPoints)
      throw new FieldError([name], notPath({ input: Array.isArray(value) ? value.length : value }));
    for (let i = 0; i < value.length; i++)
      if (!takePoint(value[i], scene)) throw new FieldError([name, i], notPoint({ input: value[i] }));
  } else if (type === 'number' && typeof value === 'number' && value >= parameter.min && value <= parameter.max)
    checked.numbers[checked.length++] = value;
  else if (type !== 'color' || !takeColor(value))
    checked.take(validate<ParameterValue>(valueSchemaOf(parameter), value, [name]));
}
