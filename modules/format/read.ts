import { isRecord } from '../fields/schema';
import { FieldError, type Path, validate } from '../fields/validate';
import { limits } from '../base/limits';
import { checkEffect, checkNesting, checkSystemCount } from './check';
import { type Effect, formatName, formatVersion } from './effect';
import { EffectError } from '../base/effect-error';
import { effectSchema } from './effect-schema';
import { lineAndColumn, offsetOf, parseJson, TextError } from './json-text';

function fieldOf(data: unknown, name: string): unknown {
  return isRecord(data) ? Object.entries(data).find(([key]) => key.toLowerCase() === name)?.[1] : undefined;
}

function checkHeader(data: unknown): void {
  if (fieldOf(data, 'format') !== formatName) {
    throw new FieldError(['format'], `this is not a Kunai effect, which has "format": "${formatName}".`);
  }
  const version = fieldOf(data, 'version');
  if (typeof version === 'number' && version > formatVersion) {
    throw new FieldError(
      ['version'],
      `the file is version ${version}, from a newer Kunai; this one reads version ${formatVersion}. Update Kunai.`,
    );
  }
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

/** Validates the parsed JSON of a `.vfx` file and fills in its defaults. Throws a `FieldError`. */
export function effectFromJson(data: unknown): Effect {
  checkHeader(data);
  checkTree(fieldOf(data, 'systems'), ['systems']);
  const { format, version, ...effect } = validate<Effect & { format: string; version: number }>(effectSchema, data);
  checkEffect(effect);
  return effect;
}

/** Reads the text of a `.vfx` file. Throws an `EffectError` of the form `file:line:column: field: cause`. */
export function parseEffect(source: string, fileName: string): Effect {
  if (source.length > limits.fileBytes) {
    throw new EffectError(`${fileName}: the file is larger than the limit of ${limits.fileBytes / 2 ** 20} MiB.`);
  }
  const text = source.replace(/^\uFEFF/, '');
  if (text.trim() === '') throw new EffectError(`${fileName}: the file is empty.`);
  if (text.trimStart().startsWith('%YAML')) {
    const advice = /\.prefab$/i.test(fileName)
      ? 'Import it first.'
      : "Unity's VFX Graph also saves .vfx files, and Kunai cannot open those.";
    throw new EffectError(`${fileName}:1:1: this is a Unity YAML file. ${advice}`);
  }
  try {
    return effectFromJson(parseJson(text));
  } catch (error) {
    if (!(error instanceof TextError || error instanceof FieldError)) throw error;
    const offset = error instanceof TextError ? error.offset : offsetOf(text, error.path);
    throw new EffectError(`${fileName}:${lineAndColumn(text, offset)}: ${error.message}`, { cause: error });
  }
}
