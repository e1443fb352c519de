/** Parsers for the values of command-line options. */
import { InvalidArgumentError, Option } from 'commander';
import type { Vector3 } from '../../../modules/fields/values';
import { limits } from '../../../modules/base/limits';

export function numberBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\s*[1-9]\d{0,2},\d{3}\s*$/.test(text)) {
      throw new InvalidArgumentError(`Write it as ${text.replace(',', '')} or ${text.replace(',', '.')}.`);
    }
    const value = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
    return value;
  };
}

export function wholeNumberBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = numberBetween(min, max)(text);
    if (!Number.isInteger(value)) throw new InvalidArgumentError('Expected a whole number.');
    return value;
  };
}

export function threeNumbers(
  min: number = -limits.magnitude,
  max: number = limits.magnitude,
): (text: string) => Vector3 {
  return (text) => {
    const parts = text.split(',');
    if (parts.length !== 3) throw new InvalidArgumentError('Expected three numbers between commas, such as 0,1.5,-4.');
    const [x, y, z] = parts.map(numberBetween(min, max));
    return [x, y, z];
  };
}

export function imageSize(text: string): [number, number] {
  const parts = text.split(/[x×]/i);
  if (parts.length !== 2) throw new InvalidArgumentError('Expected a width and a height, such as 640x480.');
  const [width, height] = parts.map(wholeNumberBetween(1, limits.imageSide));
  return [width, height];
}

export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices);
  const check = option.parseArg!;
  return option.argParser((text) => check(text.toLowerCase(), undefined));
}

export const timeOption = (): Option =>
  new Option('--time <seconds>', 'how far to play').argParser(numberBetween(0, limits.magnitude)).makeOptionMandatory();

export const seedOption = (): Option =>
  new Option('--seed <number>', "replaces the effect's seed").argParser(wholeNumberBetween(0, 2 ** 32 - 1));

export const backendOption = (): Option =>
  choiceOption('--backend <name>', 'is given to every system, whatever the file says', ['cpu', 'gpu', 'auto']);
