import { linearToSrgb } from '../language/color';
import { saturate } from '../language/math';
import { float, type Float } from '../language/scalars';
import type { Fragment } from '../language/shader/stages';
import { broadcast, vec3, type Vec3, vec4, type Vec4 } from '../language/vectors';
import { clipPlane, depthAt, projected } from './scene';
import type { Corner, Formula, Pass, Shading, Vertex } from './shading';

/** A whole particle shader. The rasteriser's stages and the splat pass are both made from it. */
export type ParticleFormula = (vertex: Vertex, fragment: Fragment) => { position: Vec4; viewPoint: Vec3; color: Vec4 };

/** In place of a depth test. It fades over one texel, so that a cut in a small target shows no steps. */
function visibility({ gapAt, screenPoint, viewPoint, slopes }: Shading): Float {
  const gap = gapAt(screenPoint);
  const [x, y] = slopes(gap);
  return saturate(gap.div(x.abs().add(y.abs()).min(viewPoint.z.abs().mul(0.02)).add(1e-6)).add(0.5));
}

/** Joins a render mode's vertex formula and the formulas of the features that are on, each with its values. */
export function particleFormula(
  place: (vertex: Vertex) => Corner,
  features: readonly (readonly [Formula<unknown>, unknown])[],
  pass: Pass,
): ParticleFormula {
  return (vertex, fragment) => {
    for (const [formula, values] of features) formula.vertex?.(values, vertex);
    const corner = place(vertex);
    const position = projected(corner.point);
    const viewPoint = fragment.interpolate(corner.point);
    const clipPoint = fragment.interpolate(vec3(position.x, position.y, position.w));
    const texturePoint = fragment.interpolate(corner.texturePoint);
    const white = vec4(broadcast(1), 1);
    const shading: Shading = {
      ...fragment,
      pass,
      vertex,
      corner,
      viewPoint,
      screenPoint: clipPoint.xy.div(clipPoint.z).mul(0.5).add(0.5),
      texturePoint,
      gapAt: (point) => depthAt(point).sub(viewPoint.z.abs()),
      spritePoint: texturePoint,
      readSprite: fragment.sample,
      texel: white,
      color: white.xyz,
      opacity: float(1),
      fade: float(1),
      body: float(1),
      output: white,
    };
    const run = (step: Exclude<keyof Formula<unknown>, 'vertex'>): void =>
      features.forEach(([formula, values]) => formula[step]?.(values, shading));

    if (pass.hasClipPlane) fragment.discard(vec4(viewPoint, 1).dot(clipPlane).greater(0));
    if (pass.destination === 'overdraw') {
      shading.output = vec4(vec3(shading.gapAt(shading.screenPoint).atLeast(0).toFloat(), 0, 0), 0);
    } else {
      const hidden = pass.destination === 'scene' ? 1 : visibility(shading);
      (['coordinates', 'sprite', 'color'] as const).forEach(run);
      if (!shading.isSoft) shading.fade = shading.fade.mul(hidden);
      if (pass.isGamma) shading.color = shading.color.map(linearToSrgb);
      (['encoded', 'output'] as const).forEach(run);
    }
    return { position, viewPoint: corner.point, color: shading.output };
  };
}
