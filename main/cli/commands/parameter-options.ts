/** `--variant` and `--set`, whose values become the effect's defaults. */
import { InvalidArgumentError, Option } from 'commander';
import { EffectError } from '../../../modules/base/effect-error';
import { limits } from '../../../modules/base/limits';
import type { Parameter } from '../../../modules/fields/parameters';
import type { Effect } from '../../../modules/format/effect';
import { parseJson, TextError } from '../../../modules/format/json-text';
import { findNamed, withValues } from '../../../modules/format/parameters';
import { numberBetween } from './options';

type Assignment = readonly [name: string, text: string];

export interface ParameterFlags {
  readonly variant?: string;
  readonly set?: readonly Assignment[];
}

function addAssignment(text: string, earlier: readonly Assignment[] = []): readonly Assignment[] {
  const at = text.indexOf('=');
  if (at < 0) throw new InvalidArgumentError('Expected a name and a value, such as power=0.8 or target=0,1,5.');
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1).trim()]];
}

export const variantOption = (): Option => new Option('--variant <name>', "takes a variant's values");

export const setOption = (): Option =>
  new Option('--set <name=value>', 'sets a parameter, with commas between its numbers; may be repeated').argParser(
    addAssignment,
  );

const anyNumber = numberBetween(-limits.magnitude, limits.magnitude);

function numbersIn(text: string, fits: (count: number) => boolean, form: string): number[] {
  const parts = text.split(/[,;]/);
  if (!fits(parts.length)) throw new InvalidArgumentError(`Expected ${form}.`);
  return parts.map(anyNumber);
}

function colorIn(text: string): number[] {
  const hex = /^\s*#((?:[\da-f]{2}){3,4})\s*$/i.exec(text)?.[1];
  if (hex) return hex.match(/../g)!.map((pair) => parseInt(pair, 16) / 255);
  return numbersIn(text, (count) => count === 3 || count === 4, 'a colour, such as 1,0.5,0 or 1,0.5,0,1 or #ff8000');
}

function valueIn(text: string, parameter: Parameter): unknown {
  if (/^[[{]/.test(text)) return parseJson(text);
  switch (parameter.type) {
    case 'number':
      return numberBetween(parameter.min, parameter.max)(text);
    case 'color':
      return colorIn(text);
    case 'point':
      return numbersIn(text, (count) => count === 3, 'a point, such as 0,1.5,-4');
    case 'path': {
      const numbers = numbersIn(text, (count) => count % 3 === 0, 'three numbers for each point, such as 0,1,0;2,1,3');
      return numbers.flatMap((_, i) => (i % 3 === 0 ? [numbers.slice(i, i + 3)] : []));
    }
    case 'gradient': {
      const colors = text.split(';').map(colorIn);
      const timeOf = (i: number): number => i / Math.max(colors.length - 1, 1);
      return {
        colors: colors.map((color, i) => ({ time: timeOf(i), color: color.slice(0, 3) })),
        alphas: colors.map((color, i) => ({ time: timeOf(i), alpha: color[3] ?? 1 })),
      };
    }
  }
}

function blaming<T>(flag: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isUsers = [EffectError, InvalidArgumentError, TextError].some((kind) => error instanceof kind);
    throw isUsers ? new EffectError(`${flag}: ${(error as Error).message}`, { cause: error }) : error;
  }
}

/** `--set` comes before the variant, wherever it stands. */
export function withParameters(effect: Effect, { variant, set = [] }: ParameterFlags): Effect {
  const varied = blaming('--variant', () => withValues(effect, { variant: variant?.trim() }));
  return set.reduce((next, [name, text]) => {
    const parameter = blaming('--set', () => findNamed(next.parameters, 'parameter', name, []));
    const value = blaming(`--set ${parameter.name}`, () => valueIn(text, parameter));
    return blaming('--set', () => withValues(next, { values: { [parameter.name]: value } }));
  }, varied);
}
