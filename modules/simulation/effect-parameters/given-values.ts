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

type Parts = Record<string | number, number>;

/** Kernels' floats would overflow in the square of a much greater distance. */
const isCoordinate = (part: unknown): boolean => typeof part === 'number' && Math.abs(part) <= 1e12;
const isShare = (part: unknown): boolean => typeof part === 'number' && part >= 0 && part <= 1;

function takePoint(value: unknown, scene: SceneOptions): boolean {
  const { numbers, length: at } = checked;
  checked.length += 3;
  const node = (checkedNodes[at / 3] = scene.isNode?.(value) ? value : undefined);
  if (node) return true;
  const isList = Array.isArray(value);
  if (isList ? value.length !== 3 : !isRecord(value) || 'w' in value) return false;
  const parts = value as Parts;
  const x = isList ? parts[0] : parts.x;
  const y = isList ? parts[1] : parts.y;
  const z = isList ? parts[2] : parts.z;
  if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) return false;
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = scene.rightHanded ? 0 - z : z;
  return true;
}

function takeColor(value: unknown): boolean {
  const isList = Array.isArray(value);
  if (isList ? value.length > 4 : !isRecord(value)) return false;
  const parts = value as Parts;
  for (let i = 0; i < 4; i++) {
    const part = parts[isList ? i : 'rgba'[i]] ?? (i === 3 ? 1 : NaN);
    if (!isShare(part)) return false;
    checked.numbers[checked.length++] = part;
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
