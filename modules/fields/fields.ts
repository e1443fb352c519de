/** Field declarations. Validation, saving, kernel inputs, the inspector and the reference all derive from them. */
import { limits } from '../base/limits';
import type { ParameterType } from './parameters';
import type { ExpressionValue, MinMaxCurve, MinMaxGradient, Rgba, Vector2, Vector3 } from './values';
import type { Site } from './expressions/variables';

export interface Description {
  readonly help: string;
  /** Defaults to the field's name, split into words. */
  readonly label?: string;
  readonly unit?: string;
  /** The field applies only while each named sibling holds one of the listed values. A game reads it only for materials and files. */
  readonly when?: Readonly<Record<string, readonly (string | boolean)[]>>;
  /** No kernel reads it, so not even a change of its mode or length builds one. */
  readonly onHost?: boolean;
  /** What an expression in it can read. By default a particle, or if it is `onHost`, only the system. */
  readonly sees?: Site;
}

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

interface Declared<Kind, Value> extends Description {
  readonly kind: Kind;
  readonly default: Value;
}

export interface NumberField extends Declared<'number', number>, Bounds {
  /** Values that the editor offers by name. Any other within the bounds is as valid. */
  readonly presets?: Readonly<Record<string, number>>;
}
export interface IntegerField extends Declared<'integer', number>, Bounds {}
export interface VectorField<Value extends Vector2 | Vector3 = Vector2 | Vector3>
  extends Declared<'vector', Value>, Bounds {}
export interface RangeField extends Declared<'range', readonly [min: number, max: number]>, Bounds {}
/** sRGB and alpha. A `max` above 1 allows HDR. */
export interface ColorField extends Declared<'color', Rgba | ExpressionValue>, Bounds {}
/** The bounds apply to constants; keys may leave them, and the result is used as it comes. */
export interface CurveField extends Declared<'curve', MinMaxCurve>, Bounds {}
/** A `max` above 1 allows HDR. */
export interface GradientField extends Declared<'gradient', MinMaxGradient> {
  readonly max?: number;
}
export type ToggleField = Declared<'toggle', boolean>;
/** Statements in the language of expressions. */
export type ScriptField = Declared<'script', string>;
export type TextField = Declared<'text', string>;
/** Any JSON, which Kunai only keeps and passes on. */
export type DataField = Declared<'data', unknown>;
/** A path relative to the effect's file, `builtin:NAME`, or empty for the default. */
export interface ImageField extends Declared<'image', string> {
  /** What the editor calls the default. */
  readonly none?: string;
}

export type ModelField = Declared<'model', string>;
/** The name of another system of the effect, or empty for none. */
export type SystemField = Declared<'system', string>;

/** The name of one of the effect's parameters, or empty for none. */
export interface ParameterField extends Declared<'parameter', string> {
  readonly types: readonly ParameterType[];
}

export interface FlagsField<Option extends string = string> extends Declared<'flags', readonly Option[]> {
  readonly options: readonly Option[];
}

export interface ChoiceField<Option extends string = string> extends Declared<'choice', Option> {
  readonly options: readonly Option[];
}

export interface ListField<Item extends Fields = Fields> extends Declared<'list', readonly never[]> {
  readonly item: Item;
  readonly maxLength: number;
  /** The entry that the editor adds after this one, where the defaults would only repeat it. */
  following?(last: AnyValues): AnyValues;
}

/** Fields that are saved as one nested object. */
export interface GroupField<Members extends Fields = Fields> extends Declared<'group', AnyValues> {
  readonly fields: Members;
}

export type Field =
  | NumberField
  | IntegerField
  | VectorField
  | CurveField
  | GradientField
  | ToggleField
  | TextField
  | ScriptField
  | DataField
  | ImageField
  | ModelField
  | SystemField
  | ParameterField
  | RangeField
  | ColorField
  | FlagsField
  | ChoiceField
  | ListField
  | GroupField;

export interface Fields {
  readonly [name: string]: Field;
}

export type ValueOf<F extends Field> =
  F extends ListField<infer Item>
    ? readonly Values<Item>[]
    : F extends GroupField<infer Members>
      ? Values<Members>
      : F['default'];
export type Values<F extends Fields> = { readonly [Name in keyof F]: ValueOf<F[Name]> };
/** Values seen by code that walks any fields without knowing which. */
export type AnyValues = Readonly<Record<string, unknown>>;

type Bounded = Description & Partial<Bounds>;
const widest: Bounds = { min: -limits.magnitude, max: limits.magnitude };

export function number(value: number, description: Bounded & Pick<NumberField, 'presets'>): NumberField {
  return { kind: 'number', default: value, ...widest, ...description };
}

export function integer(value: number, description: Bounded): IntegerField {
  return { kind: 'integer', default: value, ...widest, ...description };
}

export function vector(value: Vector3, description: Bounded): VectorField<Vector3>;
export function vector(value: Vector2, description: Bounded): VectorField<Vector2>;
export function vector(value: Vector2 | Vector3, description: Bounded): VectorField {
  return { kind: 'vector', default: value, ...widest, ...description };
}

export function curve(value: MinMaxCurve, description: Bounded): CurveField {
  return { kind: 'curve', default: value, ...widest, ...description };
}

export function gradient(value: MinMaxGradient, description: Description & Pick<GradientField, 'max'>): GradientField {
  return { kind: 'gradient', default: value, ...description };
}

export function toggle(value: boolean, description: Description): ToggleField {
  return { kind: 'toggle', default: value, ...description };
}

export function text(value: string, description: Description): TextField {
  return { kind: 'text', default: value, ...description };
}

export function data(description: Description): DataField {
  return { kind: 'data', default: {}, ...description };
}

export function statements(description: Description): ScriptField {
  return { kind: 'script', default: '', ...description };
}

export function image(description: Description & Pick<ImageField, 'none'>): ImageField {
  return { kind: 'image', default: '', ...description };
}

export function model(value: string, description: Description): ModelField {
  return { kind: 'model', default: value, ...description };
}

export function systemName(description: Description): SystemField {
  return { kind: 'system', default: '', ...description };
}

export function parameterName(types: readonly ParameterType[], description: Description): ParameterField {
  return { kind: 'parameter', default: '', types, ...description };
}

export function range(value: RangeField['default'], description: Bounded): RangeField {
  return { kind: 'range', default: value, ...widest, ...description };
}

export function color(value: Rgba, description: Bounded): ColorField {
  return { kind: 'color', default: value, min: 0, max: 1, ...description };
}

/** Any of the options, and none by default. */
export function flags<const Option extends string>(
  options: readonly Option[],
  description: Description,
): FlagsField<Option> {
  return { kind: 'flags', options, default: [], ...description };
}

/** The first option is the default unless one is named. */
export function choice<const Option extends string>(
  options: readonly Option[],
  description: Description & { default?: NoInfer<Option> },
): ChoiceField<Option> {
  return { kind: 'choice', options, default: options[0], ...description };
}

export function list<Item extends Fields>(
  item: Item,
  description: Description & { maxLength: number; following?(last: Values<Item>): Values<Item> },
): ListField<Item> {
  return { kind: 'list', default: [], item, ...description };
}

export function group<Members extends Fields>(fields: Members, description: Description): GroupField<Members> {
  return { kind: 'group', default: defaultsOf(fields), fields, ...description };
}

export function defaultsOf<F extends Fields>(fields: F): Values<F> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default])) as Values<F>;
}

export function applies(field: Field, siblings: AnyValues): boolean {
  return Object.entries(field.when ?? {}).every(([name, values]) => values.some((value) => value === siblings[name]));
}

/** `startLifetime` → `Start Lifetime`; also for the options of a choice. */
export function titleCase(name: string): string {
  const words = name.replace(/([a-z])([A-Z\d])/g, '$1 $2');
  return words[0].toUpperCase() + words.slice(1);
}
