import type { Say } from '../../../base/report';
import { linearToSrgb, srgbToLinear } from '../../../fields/color-spaces';
import { evaluateCurve } from '../../../fields/curves';
import type { Gradient, MinMaxGradient, Rgb } from '../../../fields/values';
import type { System } from '../../../format/effect';
import { gradientSlots, storedTime } from '../format/gradients';
import { tidy } from '../format/raw';
import { simplified } from '../import/custom/driven';
import { colorAt } from '../../color-at';

const lives = Array.from({ length: 65 }, (_, i) => storedTime(i / 64));

/** The two ends between which each particle has its colour. */
function endsOf(color: MinMaxGradient): MinMaxGradient[] | undefined {
  if ('min' in color) return [color.min, color.max];
  if ('minGradient' in color) return [{ gradient: color.minGradient }, { gradient: color.maxGradient }];
  return 'length' in color || 'gradient' in color ? [color, color] : undefined;
}

/** A Unity material has one brightness. It takes the peak of an intensity that varies, and the particles' colour the rest. */
export function withSteadyIntensity(system: System, say: Say): System {
  const { material, colorOverLifetime } = system;
  const { intensity } = material;
  const ends = endsOf(colorOverLifetime.enabled ? colorOverLifetime.color : [1, 1, 1, 1]);
  if (typeof intensity === 'number' || !ends) return system;
  const lightAt = (life: number, random: number): number => Math.max(evaluateCurve(intensity, life, random), 0);
  const peak = tidy(Math.max(...lives.flatMap((life) => [lightAt(life, 0), lightAt(life, 1)])));
  const [minGradient, maxGradient] = ends.map((end, random): Gradient => {
    const samples = lives.map((time) => {
      const share = lightAt(time, random) / (peak || 1);
      const values = colorAt(end, time).map((part) => tidy(Math.min(linearToSrgb(srgbToLinear(part) * share), 1)));
      return { time, values: values.slice(0, 3) };
    });
    return {
      colors: simplified(samples, 1 / 255, gradientSlots).map(({ time, values }) => ({ time, color: values as Rgb })),
      alphas: 'gradient' in end ? end.gradient.alphas : [{ time: 0, alpha: colorAt(end, 0)[3] }],
    };
  });
  const isOne = JSON.stringify(minGradient) === JSON.stringify(maxGradient);
  say(
    'approximated',
    `Material: Intensity is its peak of ${peak}, and Color over Lifetime dims it, in up to ${gradientSlots} keys.`,
  );
  return {
    ...system,
    material: { ...material, intensity: peak },
    colorOverLifetime: { enabled: true, color: isOne ? { gradient: maxGradient } : { minGradient, maxGradient } },
  };
}
