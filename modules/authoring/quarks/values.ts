import type * as z from 'zod';
import type { Say } from '../../base/report';
import { linearToSrgb } from '../../fields/color-spaces';
import type { CurveKey, Gradient, PlainCurve, PlainGradient, Rgba } from '../../fields/values';
import type * as quarks from './quarks-file';

export const degrees = 180 / Math.PI;

/** A piece has its inner points a third of the way along, so it is exactly the span between two keys. */
export function curveOf(value: quarks.Value | number, factor = 1): PlainCurve {
  if (typeof value === 'number') return value * factor;
  if (value.type === 'ConstantValue') return value.value * factor;
  if (value.type === 'IntervalValue') {
    const ends = [value.a * factor, value.b * factor];
    return { min: Math.min(...ends), max: Math.max(...ends) };
  }
  const curve: CurveKey[] = [];
  value.functions.forEach(({ function: { p0, p1, p2, p3 }, start }, i, all) => {
    const end = all[i + 1]?.start ?? 1;
    if (end <= start) return;
    const perTime = (3 * factor) / (end - start);
    const before = curve.at(-1);
    const joins = before?.value === p0 * factor;
    if (joins) curve.pop();
    // A jump takes two keys, a moment apart.
    const time = before && !joins ? Math.min(start + 1e-4, (start + end) / 2) : start;
    curve.push({ time, value: p0 * factor, inSlope: joins ? before.inSlope : 0, outSlope: (p1 - p0) * perTime });
    curve.push({ time: end, value: p3 * factor, inSlope: (p3 - p2) * perTime, outSlope: 0 });
  });
  return { curve };
}

export function meanOf(value: quarks.Value | number): number {
  if (typeof value === 'number') return value;
  if (value.type === 'ConstantValue') return value.value;
  if (value.type === 'IntervalValue') return (value.a + value.b) / 2;
  return (
    value.functions.reduce((sum, { function: { p0, p1, p2, p3 } }) => sum + p0 + p1 + p2 + p3, 0) /
    (4 * value.functions.length)
  );
}

const share = (value: number): number => Math.min(Math.max(value, 0), 1);

/** three.quarks has its colours in linear light. */
export function gradientOf(given: z.infer<typeof quarks.color>, say: Say): PlainGradient {
  const rgbaOf = ({ r, g, b, a }: quarks.Color): Rgba => {
    if (Math.max(r, g, b) > 1)
      say('approximated', "A colour above white is clipped. Raise the material's Intensity for its glow.");
    return [linearToSrgb(share(r)), linearToSrgb(share(g)), linearToSrgb(share(b)), share(a)];
  };
  const keysOf = ({ color, alpha }: quarks.Gradient): Gradient => {
    if (new Set(color.keys.map(({ value }) => String(rgbaOf(value)))).size > 1)
      say('approximated', 'A gradient blends in sRGB, so it is a little darker between its keys.');
    return {
      colors: color.keys.map(({ value, pos }) => ({ time: share(pos), color: rgbaOf(value).slice(0, 3) as never })),
      alphas: alpha.keys.map(({ value, pos }) => ({ time: share(pos), alpha: share(value) })),
    };
  };
  if (given.type === 'ConstantColor') return rgbaOf(given.color);
  if (given.type === 'Gradient') return { gradient: keysOf(given) };
  if (given.type === 'RandomColorBetweenGradient')
    return { minGradient: keysOf(given.gradient1), maxGradient: keysOf(given.gradient2) };
  return { min: rgbaOf(given.a), max: rgbaOf(given.b) };
}

/** About X, Y and Z, in degrees. A system's own space is mirrored in X, and a billboard's roll runs the other way. */
export function anglesOf(given: z.infer<typeof quarks.rotation>, say: Say): PlainCurve[] {
  const signs = [degrees, -degrees, -degrees];
  if (given.type === 'RandomQuat') return signs.map(() => ({ min: 0, max: 360 }));
  if (given.type === 'Euler') {
    say('approximated', 'Euler angles turn about Z, then X, then Y.');
    return [given.angleX, given.angleY, given.angleZ].map((angle, i) => curveOf(angle, signs[i]));
  }
  if (given.type !== 'AxisAngle') return [0, 0, curveOf(given, -degrees)];
  const parts = [given.axis.x, given.axis.y, given.axis.z];
  if (parts.filter(Boolean).length > 1)
    say('approximated', 'A turn about a slanted axis is shared out between X, Y and Z.');
  return parts.map((part, i) => curveOf(given.angle, part * signs[i]));
}
