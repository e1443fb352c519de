import { evaluateGradient } from '../../../../modules/fields/evaluate-gradient';
import type { Gradient } from '../../../../modules/fields/values';

export function cssColor([r, g, b, a = 1]: readonly number[]): string {
  return `color(srgb ${r.toFixed(3)} ${g.toFixed(3)} ${b.toFixed(3)} / ${a.toFixed(3)})`;
}

/** Sampled from the runtime's own evaluation, so every blend mode looks as it plays. */
export function cssGradient(gradient: Gradient, channels: 3 | 4 = 4): string {
  const even = Array.from({ length: 25 }, (_, i) => i / 24);
  const aroundKeys = [...gradient.colors, ...gradient.alphas].flatMap(({ time }) => [time - 1e-4, time + 1e-4]);
  const stops = [...even, ...aroundKeys]
    .sort((a, b) => a - b)
    .map((time) => `${cssColor(evaluateGradient(gradient, time).slice(0, channels))} ${(time * 100).toFixed(2)}%`);
  return `linear-gradient(to right in srgb, ${stops.join(', ')})`;
}
