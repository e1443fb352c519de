import { linearToSrgb } from '../../language/color';
import { fract, log2, saturate } from '../../language/math';
import { float } from '../../language/scalars';
import { Texture, uniform, uniformTable } from '../../language/shader/inputs';
import { broadcast, vec2, type Vec3, vec4 } from '../../language/vectors';
import type { PictureFormula } from '../screen';

const encoded = (color: Vec3): Vec3 => color.map(saturate).map(linearToSrgb);

/** Leaves colours below the shoulder alone, and takes brighter ones smoothly toward white. */
function toneMapped(color: Vec3): Vec3 {
  const peak = color.largest().max(0.8);
  const shown = float(1).sub(float(0.04).div(peak.sub(0.6)));
  return broadcast(shown).lerp(color.mul(shown).div(peak), float(1).div(peak.sub(shown).mul(0.15).add(1)));
}

export const rawDisplay: PictureFormula = (picture, point, { sample }) => vec4(encoded(sample(picture, point).xyz), 1);

export const gradedDisplay: PictureFormula = (bloom, point, { sample, pixel }) => {
  const [bloomStrength, exposure, mapsTones] = uniform('grading').parts;
  const scene = sample(new Texture('sceneColor'), point).xyz.min(6e4);
  const color = scene.add(sample(bloom, point).xyz.mul(bloomStrength)).mul(exposure);
  // Less than one level of noise, which breaks up the bands in dark gradients.
  const dither = fract(pixel.dot(vec2(0.7548777, 0.5698403)))
    .sub(0.5)
    .div(256);
  return vec4(encoded(mapsTones.greater(0).select(toneMapped(color), color)).add(dither), 1);
};

/** The picture in grey, with each shaded pixel coloured by its count. The legend's colours are a doubling apart. */
export const heatMap: PictureFormula = (picture, point, { sample }) => {
  const legend = uniformTable('legend', 8);
  const grey = sample(picture, point).xyz.dot(broadcast(0.1));
  const count = sample(new Texture('counts'), point).x;
  const level = log2(count.max(1)).max(0).min(6.999);
  const heat = legend(level.toInt()).lerp(legend(level.toInt().add(1)), fract(level));
  return count.greater(0.5).select(heat, vec4(broadcast(grey), 1));
};
