/** What the colours of a system tell about how its material should come in. */
import { srgbToLinear } from '../../../fields/color-spaces';
import type { Gradient, MinMaxGradient } from '../../../fields/values';
import type { System } from '../../../format/effect';

function channelsOf(value: MinMaxGradient): number[] {
  if ('length' in value) return value.slice(0, 3);
  if ('min' in value) return [value.min, value.max].flatMap(channelsOf);
  return Object.values<Gradient>(value).flatMap(({ colors }) => colors.flatMap(({ color }) => color));
}

/** The most that any channel of its particles reaches, in linear light. */
export function brightestOf({ main, colorOverLifetime }: System): number {
  const factors = [main.startColor, ...(colorOverLifetime.enabled ? [colorOverLifetime.color] : [])];
  return srgbToLinear(factors.reduce((product, value) => product * Math.max(...channelsOf(value)), 1));
}

export function isClear({ colorOverLifetime: { enabled, color } }: System): boolean {
  return enabled && 'gradient' in color && color.gradient.alphas.every(({ alpha }) => alpha === 0);
}
