import { FieldError } from '../fields/validate';
import { limits } from '../base/limits';
import { type Effect, formatName, formatVersion } from './effect';
import { EffectError } from '../base/effect-error';
import { lineAndColumn, offsetOf, parseJson, TextError } from './json-text';
import { checkMeshes } from './check-effect';
import { effectSchema } from './effect-schema';
import { fieldOf, validateEffect } from './from-json';
import { checkContainers } from './nesting';
import { checkParameters } from './parameters';
import { linkExpressions } from './expressions';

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

/** Validates the parsed JSON of a `.vfx` file and fills in its defaults. Throws a `FieldError`. */
export function effectFromJson(data: unknown): Effect {
  checkHeader(data);
  const effect = checkParameters(validateEffect(effectSchema, data));
  checkMeshes(effect);
  checkContainers(effect);
  return linkExpressions(effect);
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
