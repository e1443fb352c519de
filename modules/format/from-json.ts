import { isRecord, listOf, type Schema, toggle } from '../fields/schema';
import { type Path, validate } from '../fields/validate';
import { limits } from '../base/limits';
import { checkAllSystems, checkNesting, checkSystemCount } from './check';
import type { Effect } from './effect';
import { effectSchemaWith } from './system-schema';

export function fieldOf(data: unknown, name: string): unknown {
  return isRecord(data) ? Object.entries(data).find(([key]) => key.toLowerCase() === name)?.[1] : undefined;
}

/** Counts before validation fills in defaults, which would multiply the size of a file of empty systems. */
export function checkTree(systems: unknown, at: Path, counted = 0): number {
  if (!Array.isArray(systems)) return counted;
  return systems.reduce((count: number, system, i) => {
    checkSystemCount(count + 1, [...at, i]);
    checkNesting((at.length + 1) / 2, [...at, i]);
    return checkTree(fieldOf(system, 'children'), [...at, i, 'children'], count + 1);
  }, counted);
}

/** Fills in the defaults. Throws a `FieldError`. */
export function validateEffect(schema: Schema, data: unknown): Effect {
  checkTree(fieldOf(data, 'systems'), ['systems']);
  const { format, version, ...effect } = validate<Effect & { format: string; version: number }>(schema, data);
  checkAllSystems(effect);
  return effect;
}

const empty = listOf(toggle, 0, 0);
const plainSchema = effectSchemaWith({ parameters: empty, variants: empty, meshes: empty });

/** Those that differ only in case count as one. */
function countNames(data: unknown): number {
  if (typeof data !== 'object' || !data) return 0;
  const own = Array.isArray(data) ? 0 : new Set(Object.keys(data).map((name) => name.toLowerCase())).size;
  return Object.values(data).reduce((sum: number, part) => sum + countNames(part), own);
}

/**
 * Reads an effect that has no fault, meshes or parameters, from its text or its parsed JSON. For any other it gives
 * `undefined`, and a game then downloads `read.ts`, which reads them all and explains each fault.
 */
export function tryReadEffect(source: string | object): Effect | undefined {
  try {
    if (typeof source !== 'string') return validateEffect(plainSchema, source);
    if (source.length > limits.fileBytes) return undefined;
    const data = JSON.parse(source) as unknown;
    // Outside its texts, JSON has a colon for each name. `JSON.parse` drops the first of two fields with one name.
    const colons = source.replace(/"(\\.|[^"\\])*"/g, '').split(':').length - 1;
    return colons === countNames(data) ? validateEffect(plainSchema, data) : undefined;
  } catch {
    return undefined;
  }
}
