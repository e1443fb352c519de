/** Unity's serialized data. Every scalar that is read is text, which keeps 64-bit ids and GUIDs whole. */
import { isRecord } from '../../../fields/schema';
import { EffectError } from '../../../base/effect-error';

export type Raw = Record<string, unknown>;

export interface Reference {
  readonly fileID: string;
  /** Absent for an object of the same file. */
  readonly guid?: string;
}

export const builtinExtras = '0000000000000000f000000000000000';
export const builtinResources = '0000000000000000e000000000000000';

/** `path` has dots between its names. */
export function at(data: unknown, path: string): unknown {
  let value = data;
  for (const name of path.split('.')) value = isRecord(value) && Object.hasOwn(value, name) ? value[name] : undefined;
  return value;
}

export function put(data: Raw, path: string, value: unknown): void {
  const names = path.split('.');
  let owner = data;
  for (const name of names.slice(0, -1)) owner = (isRecord(owner[name]) ? owner[name] : (owner[name] = {})) as Raw;
  owner[names.at(-1)!] = value;
}

export function toNumber(value: unknown, name: string): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'string' && /^([-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|-?Infinity|NaN)$/i.test(value))
    return Number(value);
  const found = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : value ? 'a group' : 'nothing';
  throw new EffectError(`${name}: expected a number, found ${found}.`);
}

export function numberAt(data: unknown, path: string, absent = 0): number {
  const value = at(data, path);
  return value === undefined ? absent : toNumber(value, path);
}

/** `parts` names the members, such as `xyz` or `rgba`. */
export function numbersAt(data: unknown, path: string, parts: string, absent: readonly number[]): number[] {
  return [...parts].map((part, i) => numberAt(data, `${path}.${part}`, absent[i]));
}

export function named(parts: string, values: readonly number[]): Raw {
  return Object.fromEntries(values.map((value, i) => [parts[i], value]));
}

export function textAt(data: unknown, path: string): string {
  const value = at(data, path);
  return typeof value === 'string' ? value : '';
}

export function listAt(data: unknown, path: string): unknown[] {
  const value = at(data, path);
  return Array.isArray(value) ? value : [];
}

export function recordAt(data: unknown, path: string): Raw {
  const value = at(data, path);
  return isRecord(value) ? value : {};
}

/** `undefined` for a reference to nothing. */
export function toReference(value: unknown): Reference | undefined {
  const fileID = textAt(value, 'fileID');
  if (!/^-?[1-9]\d{0,39}$/.test(fileID)) return undefined;
  return { fileID, guid: textAt(value, 'guid').toLowerCase() || undefined };
}

export const referenceAt = (data: unknown, path: string): Reference | undefined => toReference(at(data, path));

/** The digits that a 32-bit float holds, so that π/4 comes back as 45°. */
export const tidy = (value: number): number => Number(value.toPrecision(7)) + 0;
