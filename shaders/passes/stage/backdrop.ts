/** What stands behind and beneath an effect in the editor. */
import { linearToSrgb } from '../../language/color';
import { fract, power, smoothstep } from '../../language/math';
import { float, type Float } from '../../language/scalars';
import { Texture, uniform } from '../../language/shader/inputs';
import type { Fragment } from '../../language/shader/stages';
import { vec2, type Vec2, vec3, type Vec3, vec4 } from '../../language/vectors';
import type { ScreenFormula } from '../screen';

/** One colour, or a checker of two that is fixed to the screen. */
function skyAt(pixel: Vec2): Vec3 {
  const cell = pixel.div(16).floor();
  return fract(cell.x.add(cell.y).mul(0.5)).greater(0.25).select(uniform('secondColor').xyz, uniform('firstColor').xyz);
}

/** Lines one pixel wide, which fade out before they crowd together. */
function grid(place: Vec2, spacing: number, pixel: Vec2): Float {
  const away = place.div(spacing).add(0.5).map(fract).sub(0.5).abs().mul(spacing).div(pixel);
  return float(1)
    .sub(away.x.min(away.y).min(1))
    .mul(smoothstep(0.35, 0.05, pixel.largest().div(spacing)));
}

/** A scene with no HDR takes encoded colours. */
const forScene = (color: Vec3, isGamma: Float): Vec3 => isGamma.greater(0).select(color.map(linearToSrgb), color);

const [redAxis, greenAxis, blueAxis] = [vec3(0.2, 0.03, 0.03), vec3(0.03, 0.17, 0.04), vec3(0.02, 0.06, 0.24)];

/** How much of a pixel the line through the origin across each axis covers. */
const axesAt = (place: Vec2, pixel: Vec2): Vec2 => place.abs().div(pixel).min(1).mul(-0.35).add(0.35);

function footprintOf(place: Vec2, fragment: Fragment): Vec2 {
  const [alongX, alongY] = fragment.slopes(place);
  return alongX.abs().add(alongY.abs());
}

/** The sky, a grid with a line every 100 pixels, and over both a picture whose middle is the origin. */
export const sky: ScreenFormula = (point, fragment) => {
  // The middle of the view and its size, in the picture's pixels.
  const [x, y, across, up] = uniform('skyView').parts;
  const [width, height, contrast, isGamma] = uniform('skyLook').parts;
  const place = point.sub(0.5).mul(vec2(across, up)).add(vec2(x, y));
  const pixel = footprintOf(place, fragment);
  const axes = axesAt(place, pixel).mul(contrast.abs().greater(0).select(float(1), float(0)));
  const lines = grid(place, 100, pixel)
    .mul(2)
    .add(grid(place, 10, pixel).mul(0.4));
  const behind = skyAt(fragment.pixel).mul(lines.mul(contrast).add(1)).lerp(redAxis, axes.y).lerp(greenAxis, axes.x);
  const inPicture = place.div(vec2(width, height));
  const texel = fragment.sample(new Texture('picture'), inPicture.add(0.5).max(0).min(1));
  const cover = inPicture.abs().largest().greater(0.5).select(float(0), texel.w);
  return vec4(forScene(behind.lerp(texel.xyz, cover), isGamma), 1);
};

/** `gathered` is what a standard material gives: `open` where nothing shades it, once it is linear. */
export function groundColor(place: Vec2, gathered: Vec3, open: number, fragment: Fragment): Vec3 {
  // The contrast of the floor's lines, and how far it reaches.
  const [contrast, reach, isGamma] = uniform('groundLook').parts;
  const light = isGamma
    .greater(0)
    .select(
      gathered.map((level) => power(level, 2.2)),
      gathered,
    )
    .div(open);
  const behind = skyAt(fragment.pixel);
  const pixel = footprintOf(place, fragment);
  const axes = axesAt(place, pixel);
  const lines = grid(place, 1, pixel).add(grid(place, 10, pixel).mul(1.3));
  const color = behind
    .mul(uniform('floorColor').xyz.mul(lines.mul(contrast).add(1)))
    .lerp(redAxis, axes.y)
    .lerp(blueAxis, axes.x)
    .mul(light)
    .lerp(behind, smoothstep(0, reach, place.length()));
  return forScene(color, isGamma);
}
