import { evaluateGradient } from '../../../../modules/fields/evaluate-gradient';
import type { Gradient, GradientMode, PlainGradient, Rgba } from '../../../../modules/fields/values';
import { clamp, roundTo } from '../../../ui/numbers';

type PlainMode = Exclude<GradientMode, 'expression'>;

export const gradientModes: readonly PlainMode[] = ['color', 'twoColors', 'gradient', 'twoGradients', 'randomColor'];

/** Short, and inside the range that a file allows in spite of rounding. */
export function tidyChannel(value: number): number {
  return clamp(roundTo(value, 0.001), 0, 1);
}

export function colorAt(gradient: Gradient, time: number): Rgba {
  const most = Math.max(1, ...gradient.colors.flatMap(({ color }) => color));
  const [r, g, b, a] = evaluateGradient(gradient, time).map((value) => clamp(roundTo(value, 0.001), 0, most));
  return [r, g, b, tidyChannel(a)];
}

function between(...ends: [Rgba, Rgba]): Gradient {
  return {
    colors: ends.map(([r, g, b], time) => ({ time, color: [r, g, b] })),
    alphas: ends.map(([, , , alpha], time) => ({ time, alpha })),
  };
}

function fromColors(min: Rgba, max: Rgba, mode: PlainMode): PlainGradient {
  if (mode === 'color') return min;
  if (mode === 'twoColors') return { min, max };
  if (mode === 'twoGradients') return { minGradient: between(min, min), maxGradient: between(max, max) };
  return fromGradients([between(min, max)], mode);
}

function fromGradients([first, second]: Gradient[], mode: PlainMode): PlainGradient {
  switch (mode) {
    case 'gradient':
      return { gradient: first };
    case 'randomColor':
      return { randomColor: first };
    case 'twoGradients':
      return { minGradient: first, maxGradient: second ?? first };
    case 'color':
      // A gradient that fades in starts invisible, which would make a poor colour.
      return colorAt(first, first.alphas.reduce((best, key) => (key.alpha > best.alpha ? key : best)).time);
    case 'twoColors':
      return { min: colorAt(first, 0), max: second ? colorAt(second, 0) : colorAt(first, 1) };
  }
}

/** Keeps as much of the value as the new mode can hold. Of a pair, the first survives. */
export function toGradientMode(value: PlainGradient, mode: PlainMode): PlainGradient {
  if ('min' in value) return fromColors(value.min, value.max, mode);
  if ('gradient' in value) return fromGradients([value.gradient], mode);
  if ('randomColor' in value) return fromGradients([value.randomColor], mode);
  if ('minGradient' in value) return fromGradients([value.minGradient, value.maxGradient], mode);
  return fromColors(value, value, mode);
}
