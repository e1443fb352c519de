import { bell, ramp, type Rgb, saturate, smoothstep } from './maths';
import { bulges, fractal } from './noise';
import { rimFade, sprite } from './picture';

/** Old stars in the middle and young ones outside. */
const starColors: readonly Rgb[] = [
  [1, 0.68, 0.36],
  [0.9, 0.6, 0.55],
  [0.36, 0.46, 1],
  [0.18, 0.36, 1],
  [0.2, 0.26, 1],
];
const nebula: Rgb = [1, 0.16, 0.42];

/** The colour and brightness of the stars of a two-armed spiral, for a shape to tint its particles by. */
export const galaxy = sprite(512, (x, y) => {
  const radius = Math.hypot(x, y);
  const winding = 2.7 * Math.log(radius + 0.06);
  const phase = Math.atan2(y, x) + winding + 0.22 * fractal(x * 3, y * 3, 0.4);
  const crest = (count: number, shift: number, sharpness: number): number =>
    (0.5 + 0.5 * Math.cos(count * phase + shift)) ** sharpness;
  // Clouds are sheared along the arms.
  const [u, v] = [radius * Math.cos(phase - winding * 0.55), radius * Math.sin(phase - winding * 0.55)];
  const clouds = saturate(0.6 + 0.8 * fractal(u * 9, v * 9, 2.6));
  const arms = crest(2, 0, 3) + 0.4 * crest(4, 2.6, 3) * smoothstep(0.25, 0.55, radius);
  const dust = saturate(crest(2, 0.9, 9) * 1.1 + 0.9 * fractal(u * 13, v * 13, 5.2)) * smoothstep(0.04, 0.2, radius);
  const knots = smoothstep(0.3, 0.48, bulges(x * 21, y * 21, 1.3)) * crest(2, 0.3, 5) * smoothstep(0.2, 0.4, radius);
  const light = (0.07 + arms * clouds) * Math.exp(-radius * 1.5) * 1.3 + 0.9 * bell(radius, 0.2);
  const color = ramp([ramp(starColors, radius * 1.15), nebula], knots * clouds * 1.5);
  return [...color, (light * (1 - 0.85 * dust) + 0.45 * knots * clouds) * rimFade(radius, 0.6)];
});
