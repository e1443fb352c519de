import type { Float } from '../../language/scalars';
import type { Texture } from '../../language/shader/inputs';
import { vec2, type Vec2, vec3, vec4 } from '../../language/vectors';
import { noiseOctave } from '../dissolve/noise';
import { projected, projection } from '../scene';
import type { Formula, Shading } from '../shading';

export interface Values {
  /** In metres. */
  readonly strength: Float;
  readonly scrolled: Vec2;
  readonly normals?: Texture;
  /** Of the ripples, which stand in for a normal map. */
  readonly scale: Float;
  readonly risen: Float;
}

/** From −1 to 1, along the screen's axes. */
function direction({ scrolled, normals, scale, risen }: Values, { texturePoint, sample, slopes }: Shading): Vec2 {
  const point = texturePoint.add(scrolled);
  if (!normals) {
    const rising = vec3(point.x, point.y, 0)
      .mul(scale)
      .add(vec3(0, -1, 0.5).mul(risen));
    return vec2(noiseOctave(rising.add(0.37)), noiseOctave(rising.add(17.71))).mul(2.5);
  }
  const tilt = sample(normals, point).xy.mul(255).sub(128).div(127);
  // The map turns with the particle.
  const [x, y] = slopes(texturePoint);
  return vec2(x.x, y.x).unit().mul(tilt.x).add(vec2(x.y, y.y).unit().mul(tilt.y));
}

/** Gives how far the picture moves, as a share of the view. */
export const distortionFormula: Formula<Values> = {
  output(values, shading) {
    const { pass, texel, fade, viewPoint, screenPoint } = shading;
    const metres = values.strength.mul(texel.w.mul(fade));
    const reach = vec2(projection[0].x, projection[1].y).mul(metres.div(projected(viewPoint).w.mul(2)));
    const bent = direction(values, shading).mul(reach);
    // With two eyes side by side, neither may be bent into the other's half.
    const offset = pass.isMultiview ? screenPoint.add(bent).max(0).min(1).sub(screenPoint) : bent;
    // What stands in front of the particle must not be pulled into it.
    const { x, y } = offset.mul(shading.gapAt(screenPoint.add(offset)).atLeast(0).toFloat());
    shading.output = vec4(vec3(pass.isMultiview ? x.mul(0.5) : x, y, 0), 0);
  },
};
