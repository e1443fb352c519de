/** Gives each field a place in the parameter buffer, so that a kernel depends on modes but on no value. */
import { curvePieces } from '../fields/curves';
import type { AnyValues, Field, Fields } from '../fields/fields';
import { gradientPieces } from '../fields/gradients';
import {
  type CurveKey,
  curveMode,
  type CurveOptions,
  type Gradient,
  gradientMode,
  type MinMaxCurve,
  type MinMaxGradient,
} from '../fields/values';
import type { Address } from '../../shaders/language/kernel';
import { lerp } from '../../shaders/language/math';
import type { Float } from '../../shaders/language/scalars';
import { broadcast, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { Context, Inputs, Sampled } from '../stack/module';
import { type ParameterBlock, tableWords } from './parameter-block';
import { parameters, slot } from '../stack/slots';
import { curveAt, gradientAt } from './tables';

/** Finds a value in the data that the kernel will be run with. */
type Pick<Root, Value> = (root: Root) => Value;
type Sampler<T> = (time: Float, random: Float) => T;
export type Moment = { [Name in 'random' | 'life' | 'loopPhase']: Context[Name] };
export type BoundFields = (moment: Moment) => Inputs<Fields>;

function member<Root, Value>(pick: Pick<Root, unknown>, name: string | number): Pick<Root, Value> {
  return (root) => (pick(root) as Record<string, Value>)[name];
}

function kernelFields(fields: Fields): [string, Field][] {
  return Object.entries(fields).filter(
    ([, { kind, onHost }]) => !onHost && !['text', 'image', 'model', 'system'].includes(kind),
  );
}

/** What decides the shape of a kernel. Values with equal structures can share one. */
export function structureOf(fields: Fields, values: AnyValues): unknown[] {
  return kernelFields(fields).map(([name, field]) => {
    const value = values[name];
    if (field.kind === 'choice' || field.kind === 'toggle' || field.kind === 'flags') return value;
    if (field.kind === 'list') return (value as AnyValues[]).map((item) => structureOf(field.item, item));
    if (field.kind === 'group') return structureOf(field.fields, value as AnyValues);
    if (field.kind === 'gradient') return gradientMode(value as MinMaxGradient);
    if (field.kind !== 'curve') return 0;
    const { preWrapMode, postWrapMode } = value as CurveOptions;
    return [curveMode(value as MinMaxCurve), preWrapMode, postWrapMode];
  });
}

export class Binder<Root> {
  private words = slot.words;
  private readonly writers: ((block: ParameterBlock, root: Root) => void)[] = [];

  /** `example` has the structure that the kernel is being built for. */
  constructor(private readonly example: Root) {}

  write(block: ParameterBlock, root: Root): void {
    block.length = 0;
    block.append(this.words);
    for (const write of this.writers) write(block, root);
  }

  fields(fields: Fields, pick: Pick<Root, unknown>, prefix = ''): BoundFields {
    const bound = kernelFields(fields).map(
      ([name, field]) => [name, this.field(field, member(pick, name), prefix + name)] as const,
    );
    return (moment) => Object.fromEntries(bound.map(([name, input]) => [name, input(moment)])) as Inputs<Fields>;
  }

  private field(field: Field, pick: Pick<Root, unknown>, stream: string): (moment: Moment) => unknown {
    const fixed = (input: unknown) => (): unknown => input;
    switch (field.kind) {
      case 'number':
        return fixed(this.floats(1, pick).float());
      case 'integer':
        return fixed(this.take(1, (block, at, root) => (block.ints[at] = pick(root) as number)).int());
      case 'vector':
        return fixed(this.floats(3, pick).load(broadcast(0)));
      case 'range': {
        const at = this.floats(2, pick);
        return fixed({ min: at.float(0), max: at.float(1) });
      }
      case 'color':
        return fixed(this.floats(4, pick).load(vec4(broadcast(0), 0)));
      case 'curve': {
        const varies = ['curve', 'twoCurves'].includes(curveMode(pick(this.example) as MinMaxCurve));
        return sampled(this.curve(pick as Pick<Root, MinMaxCurve>), stream, varies);
      }
      case 'gradient': {
        const varies = ['gradient', 'twoGradients'].includes(gradientMode(pick(this.example) as MinMaxGradient));
        return sampled(this.gradient(pick as Pick<Root, MinMaxGradient>), stream, varies);
      }
      case 'list': {
        const items = (pick(this.example) as unknown[]).map((_, i) =>
          this.fields(field.item, member(pick, i), `${stream}.${i}.`),
        );
        return (moment) => items.map((item) => item(moment));
      }
      case 'group':
        return this.fields(field.fields, pick, `${stream}.`);
      default:
        return fixed(pick(this.example));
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
      const keys = member<Root, readonly CurveKey[]>(pick, name);
      return this.take(tableWords, (block, at, root) => block.writeTable(at, curvePieces(keys(root))));
    });
    return (time, random) => {
      const value = curveAt(low, time, options);
      return (high ? lerp(value, curveAt(high, time, options), random) : value).mul(multiplier);
    };
  }

  private gradient(pick: Pick<Root, MinMaxGradient>): Sampler<Vec4> {
    const color = (value: Pick<Root, unknown>): Vec4 => this.floats(4, value).load(vec4(broadcast(0), 0));
    const tables = (name: string): Address =>
      this.take(2 * tableWords, (block, at, root) => {
        const { color, alpha } = gradientPieces(member<Root, Gradient>(pick, name)(root));
        block.writeTable(at, color);
        block.writeTable(at + tableWords, alpha);
      });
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

  /** A word that the host sets at each step. */
  reserve(): number {
    return this.words++;
  }

  floats(count: number, pick: Pick<Root, unknown>): Address {
    return this.take(count, (block, at, root) => block.floats.set([pick(root) as number | number[]].flat(), at));
  }

  private take(words: number, write: (block: ParameterBlock, at: number, root: Root) => void): Address {
    const at = this.words;
    this.words += words;
    this.writers.push((block, root) => write(block, at, root));
    return parameters.plus(at);
  }
}

function sampled<T>(sample: Sampler<T>, stream: string, varies: boolean): (moment: Moment) => Sampled<T> {
  return ({ random, life, loopPhase }) => {
    const at = (time: Float, share = random(stream)): T => sample(time, share);
    return { varies, at, overLife: () => at(life), overLoop: () => at(loopPhase) };
  };
}
