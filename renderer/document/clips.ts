/** Systems or a module as text for the clipboard. Files are named by absolute path, so any folder can take them. */
import { type AnyValues, choice } from '../../modules/fields/fields';
import type { Parameter } from '../../modules/fields/parameters';
import { isRecord, record, shapeOf } from '../../modules/fields/schema';
import { FieldError, type Path, validate } from '../../modules/fields/validate';
import {
  bareSystem,
  type Effect,
  formatName,
  formatVersion,
  type System,
  transformFields,
} from '../../modules/format/effect';
import { effectSchema } from '../../modules/format/effect-schema';
import { lineAndColumn, parseJson, TextError } from '../../modules/format/json-text';
import { checkTree } from '../../modules/format/from-json';
import { checkParameters } from '../../modules/format/parameters';
import { serializeEffect } from '../../modules/format/write';
import { enabledField, type Module } from '../../modules/stack/module';
import { type ModuleName, stackEntries } from '../../modules/stack/stack';
import { type CutLinks, cutLinksSchema, linksInto } from './cut-links';
import { checkFileSize } from './effect-text';
import type { Sheet } from './flipbook-tiles';
import { usesOf } from './parameter-uses';
import { outermost, valueAt } from './paths';

export type PartName = ModuleName | 'transform';
type Content =
  | { readonly systems: readonly System[]; readonly cut?: CutLinks }
  | { readonly module: PartName; readonly settings: AnyValues; readonly sheet?: Sheet };
/** With the parameters that it reads. */
export type Clip = Content & { readonly parameters?: readonly Parameter[] };

const transform: Module = {
  title: 'Transform',
  help: 'Where the emitter stands. Children move with it.',
  alwaysOn: true,
  fields: transformFields,
};

/** What a system has a foldout for, and what can be copied from it. */
export const systemParts = new Map<PartName, Module>([['transform', transform], ...stackEntries]);

const header = { format: 'kunai-clipboard', version: formatVersion };
const nameSchema = record(shapeOf({ module: choice([...systemParts.keys()] as [PartName], { help: '' }) }));

function saved(effect: Effect, systems: readonly System[]): Record<string, object | undefined>[] {
  return JSON.parse(serializeEffect({ ...effect, systems, meshes: [] })).systems;
}

function parametersOf(effect: Effect, systems: readonly System[]): Parameter[] | undefined {
  const read = effect.parameters.filter(({ name }) => usesOf({ ...effect, systems, meshes: [] }, name).length > 0);
  return read.length > 0 ? read : undefined;
}

/** With `isCut`, the links that lead to them go along. */
export function copySystems(effect: Effect, paths: readonly Path[], isCut = false): string {
  const systems = outermost(paths).map((path) => valueAt<System>(effect, path));
  return JSON.stringify({
    ...header,
    parameters: parametersOf(effect, systems),
    systems: saved(effect, systems),
    cut: isCut ? linksInto(effect, paths) : undefined,
  });
}

function savedPart(effect: Effect, system: System, module: PartName): object {
  const [{ [module]: settings }] = saved(effect, [{ ...bareSystem(), [module]: system[module] }]);
  return settings ?? (systemParts.get(module)!.alwaysOn ? {} : { enabled: false });
}

/** A material takes the tiles of its texture along. */
export function copyModule(effect: Effect, system: System, module: PartName): string {
  const sheet = module === 'material' ? savedPart(effect, system, 'textureSheetAnimation') : undefined;
  const parameters = parametersOf(effect, [{ ...bareSystem(), [module]: system[module] }]);
  return JSON.stringify({ ...header, parameters, module, settings: savedPart(effect, system, module), sheet });
}

function partFrom<Settings>(module: PartName, settings: unknown): Settings {
  const { fields, alwaysOn } = systemParts.get(module)!;
  return validate(record(shapeOf(alwaysOn ? fields : { enabled: enabledField, ...fields })), settings, [module]);
}

const foreign = (): FieldError => new FieldError([], 'the clipboard holds no Kunai systems or module.');

function clipFrom(text: string): Clip {
  if (!text.includes(header.format)) throw foreign();
  checkFileSize(text);
  const data = parseJson(text);
  if (!isRecord(data) || data.format !== header.format) throw foreign();
  if (data.version !== formatVersion)
    throw new FieldError([], `it was copied from another version of Kunai; this one reads version ${formatVersion}.`);
  const { parameters, ...content } = data;
  if (parameters === undefined) return contentFrom(content);
  const declared = checkParameters(validate<Effect>(effectSchema, { ...header, format: formatName, parameters }));
  return { ...contentFrom(content), parameters: declared.parameters };
}

function contentFrom(data: Record<string, unknown>): Content {
  if ('module' in data) {
    const { module } = validate<{ module: PartName }>(nameSchema, { module: data.module });
    const settings = partFrom<AnyValues>(module, data.settings);
    if (module !== 'material' || data.sheet === undefined) return { module, settings };
    return { module, settings, sheet: partFrom<Sheet>('textureSheetAnimation', data.sheet) };
  }
  checkTree(data.systems, ['systems']);
  const { cut, ...rest } = data;
  const { systems } = validate<Effect>(effectSchema, { ...rest, format: formatName });
  if (systems.length === 0) throw foreign();
  return cut === undefined ? { systems } : { systems, cut: validate<CutLinks>(cutLinksSchema, cut, ['cut']) };
}

/** Throws a `FieldError` whose reason has the place in the text as well as the cause. */
export function readClip(text: string): Clip {
  try {
    return clipFrom(text);
  } catch (error) {
    if (error instanceof TextError)
      throw new FieldError([], `at ${lineAndColumn(text, error.offset)}, ${error.message}`);
    throw error instanceof FieldError ? new FieldError([], error.message) : error;
  }
}
