/** MinMaxGradient, in both directions. */
import { type Gradient, gradientBlends, type PlainGradient, type Rgba } from '../../../fields/values';
import { type Changed, share, thinned } from './curves';
import { at, named, numberAt, numbersAt, type Raw, tidy } from './raw';

export const gradientSlots = 8;
const fullTime = 65535;
const white: Rgba = [1, 1, 1, 1];
const clamp = (value: number): number => Math.min(Math.max(value || 0, share.min), share.max);

/** The nearest of Unity's 65,536 times. Five decimals tell them all apart. */
export const storedTime = (time: number): number => Number((Math.round(time * fullTime) / fullTime).toFixed(5));

function readColor(owner: unknown, name: string, changed: Changed): Rgba {
  if (at(owner, `${name}.rgba`) !== undefined) {
    const packed = numberAt(owner, `${name}.rgba`);
    const [red, green, blue, alpha] = [0, 8, 16, 24].map((shift) => tidy(((packed >>> shift) & 255) / 255));
    return [red, green, blue, alpha];
  }
  const channels = numbersAt(owner, name, 'rgba', white);
  if (channels.some((value) => value > 1.001)) changed('a colour above 1 was held at 1');
  const [red, green, blue, alpha] = channels.map(clamp);
  return [red, green, blue, alpha];
}

function readKeys(raw: unknown, changed: Changed): Gradient {
  const keys = (count: string, times: string): { time: number; rgba: Rgba }[] =>
    Array.from({ length: Math.min(Math.max(numberAt(raw, count, 2) || 1, 1), gradientSlots) }, (_, i) => ({
      time: storedTime(clamp(numberAt(raw, times + i, i * fullTime) / fullTime)),
      rgba: readColor(raw, `key${i}`, changed),
    }));
  const mode = gradientBlends[numberAt(raw, 'm_Mode')] ?? 'blend';
  return {
    ...(mode !== 'blend' && { mode }),
    colors: keys('m_NumColorKeys', 'ctime').map(({ time, rgba: [red, green, blue] }) => ({
      time,
      color: [red, green, blue],
    })),
    alphas: keys('m_NumAlphaKeys', 'atime').map(({ time, rgba }) => ({ time, alpha: rgba[3] })),
  };
}

export function readGradient(raw: unknown, changed: Changed): PlainGradient {
  const keys = (name: string): Gradient => readKeys(at(raw, name), changed);
  switch (numberAt(raw, 'minMaxState')) {
    case 1:
      return { gradient: keys('maxGradient') };
    case 2:
      return { min: readColor(raw, 'minColor', changed), max: readColor(raw, 'maxColor', changed) };
    case 3:
      return { minGradient: keys('minGradient'), maxGradient: keys('maxGradient') };
    case 4:
      return { randomColor: keys('maxGradient') };
    default:
      return readColor(raw, 'maxColor', changed);
  }
}

function writeKeys(gradient: Gradient, changed: Changed): Raw {
  // Unity needs two keys of each kind.
  const fitted = <Key extends { time: number }>(keys: readonly Key[]): readonly Key[] =>
    keys.length === 1
      ? [0, 1].map((time) => ({ ...keys[0], time }))
      : thinned(
          keys.toSorted((a, b) => a.time - b.time),
          gradientSlots,
          changed,
        );
  const [colors, alphas] = [fitted(gradient.colors), fitted(gradient.alphas)];
  const each = (prefix: string, value: (slot: number) => unknown): Raw =>
    Object.fromEntries(Array.from({ length: gradientSlots }, (_, i) => [prefix + i, value(i)]));
  return {
    serializedVersion: 2,
    ...each('key', (i) => named('rgba', [...(colors[i]?.color ?? [0, 0, 0]), alphas[i]?.alpha ?? 0])),
    ...each('ctime', (i) => Math.round((colors[i]?.time ?? 0) * fullTime)),
    ...each('atime', (i) => Math.round((alphas[i]?.time ?? 0) * fullTime)),
    m_Mode: gradientBlends.indexOf(gradient.mode ?? 'blend'),
    m_ColorSpace: -1,
    m_NumColorKeys: colors.length,
    m_NumAlphaKeys: alphas.length,
  };
}

const plain: Gradient = { colors: [{ time: 0, color: [1, 1, 1] }], alphas: [{ time: 0, alpha: 1 }] };

export function writeGradient(value: PlainGradient, changed: Changed): Raw {
  const write = (minMaxState: number, [max, min]: Rgba[], [maxKeys, minKeys]: Gradient[]): Raw => ({
    serializedVersion: 2,
    minMaxState,
    minColor: named('rgba', min ?? white),
    maxColor: named('rgba', max ?? white),
    maxGradient: writeKeys(maxKeys ?? plain, changed),
    minGradient: writeKeys(minKeys ?? plain, changed),
  });
  if ('gradient' in value) return write(1, [], [value.gradient]);
  if ('min' in value) return write(2, [value.max, value.min], []);
  if ('minGradient' in value) return write(3, [], [value.maxGradient, value.minGradient]);
  return 'randomColor' in value ? write(4, [], [value.randomColor]) : write(0, [value], []);
}
