/** Gives each field a place in the settings, so that a kernel depends on modes but on no value. */
import { editedNames } from '../base/edits';
import { isAlike } from '../base/is-alike';
import { memoized } from '../base/memoized';
import { curvePieces } from '../fields/curves';
import type { AnyValues, Field, Fields } from '../fields/fields';
import { gradientPieces } from '../fields/gradients';
import {
  type CurveKey,
  curveMode,
  type CurveOptions,
  type Gradient,
  gradientMode,
  isExpression,
  type MinMaxCurve,
  type MinMaxGradient,
} from '../fields/values';
import type { Address } from '../../shaders/language/kernel';
import { lerp } from '../../shaders/language/math';
import type { Float } from '../../shaders/language/scalars';
import { broadcast, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { FieldMoment, Inputs, Sampled } from '../stack/module';
import { ParameterBlock, tableWords } from './parameter-block';
import { settings } from '../stack/slots';
import { curveAt, gradientAt } from './tables';
import { lazy } from '../base/lazy';

/** Finds a value in the data that the kernel will be run with. */
type Pick<Root, Value> = (root: Root) => Value;
type Sampler<T> = (time: Float, random: Float) => T;
export type BoundFields = (moment: FieldMoment) => Inputs<Fields>;

export const expressionCode = lazy(() => import('./expression-code'));

function member<Root, Value>(pick: Pick<Root, unknown>, name: string | number): Pick<Root, Value> {
  return (root) => (pick(root) as Record<string, Value>)[name];
}

const hostKinds = ['text', 'image', 'model', 'system'];
const isKernelField = ({ kind, onHost }: Field): boolean => !onHost && !hostKinds.includes(kind);
const kernelFields = memoized((fields: Fields) => Object.entries(fields).filter(([, field]) => isKernelField(field)));

export function structureOfField(field: Field, value: unknown): unknown {
  if (['choice', 'toggle', 'flags', 'parameter', 'script'].includes(field.kind) || isExpression(value)) return value;
  if (field.kind === 'list') return (value as AnyValues[]).map((item) => structureOf(field.item, item));
  if (field.kind === 'group') return structureOf(field.fields, value as AnyValues);
  if (field.kind === 'gradient') return gradientMode(value as MinMaxGradient);
  if (field.kind !== 'curve') return 0;
  const { preWrapMode, postWrapMode } = value as CurveOptions;
  return [curveMode(value as MinMaxCurve), preWrapMode, postWrapMode];
}

/** What decides the shape of a kernel. Values with equal structures can share one. */
export function structureOf(fields: Fields, values: AnyValues): unknown[] {
  return kernelFields(fields).map(([name, field]) => structureOfField(field, values[name]));
}

/** Quick where most values are the very same. */
export function isSameStructure(fields: Fields, a: AnyValues, b: AnyValues): boolean {
  return editedNames(a, b).every((name) => {
    const field = fields[name];
    if (!field) return name !== 'enabled' || a.enabled === b.enabled;
    const isInKernels = isKernelField(field) && !(typeof a[name] === 'number' && typeof b[name] === 'number');
    return !isInKernels || isAlike(structureOfField(field, a[name]), structureOfField(field, b[name]));
  });
}

export interface Writer<Root> {
  /** Finds all that it writes. */
  readonly pick: Pick<Root, unknown>;
  write(into: ParameterBlock, value: never): void;
  /** It appends, and so moves what later ones append. */
  readonly isTable: boolean;
}

const block = new ParameterBlock();

export class Binder<Root> {
  private words = 0;
  /** For each module, what finds its settings, and the writers of each field. One with no name reads any. */
  private readonly groups: { pick: Pick<Root, unknown>; fields: { name?: string; writers: Writer<Root>[] }[] }[] = [];

  /** `example` has the structure that the kernel is being built for. */
  constructor(private readonly example: Root) {}

  write(root: Root): Int32Array {
    block.length = 0;
    block.append(this.words);
    for (const { fields } of this.groups)
      for (const { writers } of fields) for (const { pick, write } of writers) write(block, pick(root) as never);
    return block.ints.slice(0, block.length);
  }

  /** The same as `write`, given the words of an earlier root. It returns those if they still hold. */
  rewrite(root: Root, earlier: Root, words: Int32Array): Int32Array {
    const writers = this.writersOf(root, earlier);
    if (writers.length === 0) return words;
    if (writers.some(({ isTable }) => isTable)) return this.write(root);
    block.ints.set(words);
    for (const { pick, write } of writers) write(block, pick(root) as never);
    return block.ints.slice(0, words.length);
  }

  /** Of the fields that differ between two roots. */
  writersOf(root: Root, earlier: Root): Writer<Root>[] {
    const found: Writer<Root>[] = [];
    for (const { pick, fields } of this.groups) {
      const edited = editedNames(pick(root) as AnyValues, pick(earlier) as AnyValues);
      if (edited.length > 0)
        for (const { name, writers } of fields) if (!name || edited.includes(name)) found.push(...writers);
    }
    return found;
  }

  /** Binds the fields of one module. */
  module(fields: Fields, pick: Pick<Root, unknown>): BoundFields {
    this.groups.push({ pick, fields: [] });
    return this.fields(fields, pick, '');
  }

  /** Binds so many numbers that are worked out from one module. */
  derived<Values>(count: number, pick: Pick<Root, Values>, derive: (values: Values) => number[]): Address {
    this.groups.push({ pick, fields: [{ writers: [] }] });
    return this.floats(count, (root) => derive(pick(root)));
  }

  private fields(fields: Fields, pick: Pick<Root, unknown>, prefix: string): BoundFields {
    const bound = kernelFields(fields).map(([name, field]) => {
      if (prefix === '') this.groups.at(-1)!.fields.push({ name, writers: [] });
      return [name, this.field(field, member(pick, name), prefix + name)] as const;
    });
    return (moment) => Object.fromEntries(bound.map(([name, input]) => [name, input(moment)])) as Inputs<Fields>;
  }

  private field(field: Field, pick: Pick<Root, unknown>, stream: string): (moment: FieldMoment) => unknown {
    const fixed = (input: unknown) => (): unknown => input;
    const example = pick(this.example);
    if (isExpression(example))
      return (moment) => expressionCode.code.expressionInput(example.expression, field, stream, moment);
    switch (field.kind) {
      case 'number':
        return fixed(this.floats(1, pick).float());
      case 'integer':
        return fixed(this.take(1, pick, (into, at, value: number) => (into.ints[at] = value)).int());
      case 'vector':
        return fixed(this.floats(3, pick).load(broadcast(0)));
      case 'range': {
        const at = this.floats(2, pick);
        return fixed({ min: at.float(0), max: at.float(1) });
      }
      case 'color':
        return fixed(this.floats(4, pick).load(vec4(broadcast(0), 0)));
      case 'curve': {
        const varies = ['curve', 'twoCurves'].includes(curveMode(example as MinMaxCurve));
        return sampled(this.curve(pick as Pick<Root, MinMaxCurve>), stream, varies);
      }
      case 'gradient': {
        const varies = ['gradient', 'twoGradients'].includes(gradientMode(example as MinMaxGradient));
        return sampled(this.gradient(pick as Pick<Root, MinMaxGradient>), stream, varies);
      }
      case 'list': {
        const items = (example as unknown[]).map((_, i) => this.fields(field.item, member(pick, i), `${stream}.${i}.`));
        return (moment) => items.map((item) => item(moment));
      }
      case 'group':
        return this.fields(field.fields, pick, `${stream}.`);
      default:
        return fixed(example);
    }
  }

  private curve(pick: Pick<Root, MinMaxCurve>): Sampler<Float> {
    const mode = curveMode(pick(this.example));
    if (mode === 'constant') {
      const value = this.floats(1, pick).float();
      return () => value;
    }
    if (mode === 'twoConstants') {
      const [min, max] = ['min', 'max'].map((name) => this.floats(1, member(pick, name)).float());
      return (_, random) => lerp(min, max, random);
    }
    const options = pick(this.example) as CurveOptions;
    const multiplier = this.floats(1, (root) => (pick(root) as CurveOptions).multiplier ?? 1).float();
    const [low, high] = (mode === 'curve' ? ['curve'] : ['minCurve', 'maxCurve']).map((name) => {
      const write = (into: ParameterBlock, at: number, keys: readonly CurveKey[]): void =>
        into.writeTable(at, curvePieces(keys));
      return this.take(tableWords, member(pick, name), write, true);
    });
    return (time, random) => {
      const value = curveAt(low, time, options);
      return (high ? lerp(value, curveAt(high, time, options), random) : value).mul(multiplier);
    };
  }

  private gradient(pick: Pick<Root, MinMaxGradient>): Sampler<Vec4> {
    const color = (value: Pick<Root, unknown>): Vec4 => this.floats(4, value).load(vec4(broadcast(0), 0));
    const write = (into: ParameterBlock, at: number, gradient: Gradient): void => {
      const { color, alpha } = gradientPieces(gradient);
      into.writeTable(at, color);
      into.writeTable(at + tableWords, alpha);
    };
    const tables = (name: string): Address => this.take(2 * tableWords, member(pick, name), write, true);
    const mode = gradientMode(pick(this.example));
    switch (mode) {
      case 'color': {
        const value = color(pick);
        return () => value;
      }
      case 'twoColors': {
        const [min, max] = [color(member(pick, 'min')), color(member(pick, 'max'))];
        return (_, random) => min.lerp(max, random);
      }
      case 'twoGradients': {
        const [min, max] = [tables('minGradient'), tables('maxGradient')];
        return (time, random) => gradientAt(min, time).lerp(gradientAt(max, time), random);
      }
      default: {
        const only = tables(mode);
        return (time, random) => gradientAt(only, mode === 'randomColor' ? random : time);
      }
    }
  }

  private floats(count: number, pick: Pick<Root, unknown>): Address {
    return this.take(count, pick, ({ floats }, at, value: number | number[]) => {
      if (typeof value === 'number') floats[at] = value;
      else for (let i = 0; i < value.length; i++) floats[at + i] = value[i];
    });
  }

  private take(
    words: number,
    pick: Pick<Root, unknown>,
    write: (into: ParameterBlock, at: number, value: never) => void,
    isTable = false,
  ): Address {
    const at = this.words;
    this.words += words;
    this.groups
      .at(-1)!
      .fields.at(-1)!
      .writers.push({ pick, write: (into, value) => write(into, at, value), isTable });
    return settings.plus(at);
  }
}

function sampled<T>(sample: Sampler<T>, stream: string, varies: boolean): (moment: FieldMoment) => Sampled<T> {
  return ({ random, life, loopPhase }) => {
    const at = (time: Float, share = random(stream)): T => sample(time, share);
    return { varies, at, overLife: () => at(life), overLoop: () => at(loopPhase) };
  };
}
