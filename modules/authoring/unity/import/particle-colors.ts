/** The colours of a system's particles, and what they tell about how its material should come in. */
import { linearToSrgb, srgbToLinear } from '../../../fields/color-spaces';
import type { AnyValues } from '../../../fields/fields';
import { evaluateGradient } from '../../../fields/evaluate-gradient';
import type { Gradient, MinMaxGradient, Rgb, Rgba } from '../../../fields/values';
import type { System } from '../../../format/effect';
import { stackEntries } from '../../../stack/stack';
import { colorAt } from '../../color-at';
import { gradientSlots, storedTime } from '../format/gradients';
import { tidy } from '../format/raw';

function channelsOf(value: MinMaxGradient): number[] {
  if ('length' in value) return value.slice(0, 3);
  if ('expression' in value) return [];
  if ('min' in value) return [value.min, value.max].flatMap(channelsOf);
  return Object.values<Gradient>(value).flatMap(({ colors }) => colors.flatMap(({ color }) => color));
}

/** The most that any channel of its particles reaches, in linear light. */
export function brightestOf({ main, colorOverLifetime }: System): number {
  const factors = [main.startColor, ...(colorOverLifetime.enabled ? [colorOverLifetime.color] : [])];
  return srgbToLinear(factors.reduce((product, value) => product * Math.max(...channelsOf(value)), 1));
}

/** In linear light, and then alpha. */
export function particleLightAt({ main, colorOverLifetime }: System, life: number): number[] {
  const faded = colorOverLifetime.enabled ? colorAt(colorOverLifetime.color, life) : [1, 1, 1, 1];
  return colorAt(main.startColor, 0.5).map((part, i) => (i < 3 ? srgbToLinear(part * faded[i]) : part * faded[i]));
}

function withAlphas(value: MinMaxGradient, alphas: Gradient['alphas']): MinMaxGradient {
  const isEven = alphas.every(({ alpha }) => alpha === alphas[0].alpha);
  const even = ([red, green, blue]: Rgba): Rgba => [red, green, blue, alphas[0].alpha];
  const gradient = ([red, green, blue]: Rgba): Gradient => ({
    colors: [{ time: 0, color: [red, green, blue] }],
    alphas,
  });
  if ('length' in value) return isEven ? even(value) : { gradient: gradient(value) };
  if ('min' in value)
    return isEven
      ? { min: even(value.min), max: even(value.max) }
      : { minGradient: gradient(value.min), maxGradient: gradient(value.max) };
  if ('expression' in value) return value;
  const gradients = Object.entries<Gradient>(value).map(([name, each]) => [name, { ...each, alphas }]);
  return Object.fromEntries(gradients) as MinMaxGradient;
}

/** With that alpha over each life, in place of its own. */
export function withOpacity(system: System, alphas: Gradient['alphas']): System {
  const { main, colorOverLifetime } = system;
  const color = colorOverLifetime.enabled ? colorOverLifetime.color : ([1, 1, 1, 1] as const);
  return {
    ...system,
    main: { ...main, startColor: withAlphas(main.startColor, [{ time: 0, alpha: 1 }]) },
    colorOverLifetime: { enabled: true, color: withAlphas(color, alphas) },
  };
}

const encodeRgb = ([red, green, blue]: Rgb | Rgba): Rgb => [
  tidy(linearToSrgb(red)),
  tidy(linearToSrgb(green)),
  tidy(linearToSrgb(blue)),
];
const encodeRgba = (color: Rgba): Rgba => [...encodeRgb(color), color[3]];

const sampleTimes = Array.from({ length: 63 }, (_, i) => storedTime((i + 1) / 64));
const nearEnough = 3 / 255;

/** A straight blend of linear light is a curve in sRGB, so it gains keys where it strays most, while Unity has room. */
function encodeGradient(linear: Gradient): Gradient {
  let encoded = { ...linear, colors: linear.colors.map(({ time, color }) => ({ time, color: encodeRgb(color) })) };
  if (linear.mode) return encoded;
  const wanted = sampleTimes.map((time) => ({ time, color: encodeRgb(evaluateGradient(linear, time)) }));
  while (encoded.colors.length < gradientSlots) {
    const errors = wanted.map(({ time, color }) => {
      const got = evaluateGradient(encoded, time);
      return Math.max(...color.map((value, i) => Math.abs(value - got[i])));
    });
    const worst = Math.max(...errors);
    if (worst < nearEnough) break;
    const colors = [...encoded.colors, wanted[errors.indexOf(worst)]].sort((a, b) => a.time - b.time);
    encoded = { ...encoded, colors };
  }
  return encoded;
}

function encodeColors(value: MinMaxGradient): MinMaxGradient {
  if ('length' in value) return encodeRgba(value);
  if ('expression' in value) return value;
  if ('min' in value) return { min: encodeRgba(value.min), max: encodeRgba(value.max) };
  const gradients = Object.entries<Gradient>(value).map(([name, gradient]) => [name, encodeGradient(gradient)]);
  return Object.fromEntries(gradients) as MinMaxGradient;
}

/** For a system whose colours Unity takes as linear light. Custom Data is not drawn, and keeps its numbers. */
export function withColorsEncoded(system: System): System {
  const modules = stackEntries
    .filter(([name]) => name !== 'customData')
    .map(([name, { fields }]) => {
      const values = Object.entries(system[name] as AnyValues).map(([field, value]) => [
        field,
        fields[field]?.kind === 'gradient' ? encodeColors(value as MinMaxGradient) : value,
      ]);
      return [name, Object.fromEntries(values)];
    });
  return { ...system, ...Object.fromEntries(modules) };
}

export function isClear({ colorOverLifetime: { enabled, color } }: System): boolean {
  return enabled && 'gradient' in color && color.gradient.alphas.every(({ alpha }) => alpha === 0);
}
