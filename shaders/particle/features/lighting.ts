import { onlyWhere, repeat } from '../../language/kernel';
import { lerp, power, saturate, smoothstep } from '../../language/math';
import { float, type Float, type Int } from '../../language/scalars';
import { broadcast, type Vec3, vec4, type Vec4 } from '../../language/vectors';
import { lights, mostLights } from '../scene';
import type { Formula, Pass } from '../shading';

function lightFrom(firstRow: Int, point: Vec3, normal: Vec3, wrap: Float, { lightShare }: Pass): Vec3 {
  const [place, color, extra] = [0, 1, 2].map((row) => lights(firstRow.add(row)));
  const kind = place.w;
  const hemispheric = extra.xyz.lerp(color.xyz, normal.dot(place.xyz).mul(0.5).add(0.5));
  return onlyWhere(kind.greater(0.5), hemispheric, () => {
    // The way to the light, and the share of it that reaches here.
    const ray = onlyWhere(kind.greater(1.5), vec4(place.xyz, 1), () => {
      const offset = place.xyz.sub(point);
      const span = offset.length().max(1e-6);
      const toLight = offset.div(span);
      const falloff = saturate(float(1).sub(span.div(color.w)));
      const share = onlyWhere(kind.greater(2.5), falloff.mul(falloff), (share) => {
        const cone = lights(firstRow.add(3));
        const cosine = toLight.dot(extra.xyz).neg();
        return share.mul(smoothstep(cone.x, lerp(cone.x, 1, 0.2), cosine)).mul(power(cosine.max(1e-6), cone.y));
      });
      const row = (index: number): Vec4 => lights(firstRow.add(index));
      return vec4(toLight, lightShare?.(share, { span, toLight, row }) ?? share);
    });
    return color.xyz.mul(ray.w.mul(saturate(normal.dot(ray.xyz).add(wrap).div(wrap.add(1)))));
  });
}

export const lightingFormula: Formula<{ wrap: Float }> = {
  color({ wrap }, shading) {
    const { pass, viewPoint, normal } = shading;
    if (!pass.hasLights) return;
    const count = lights(4 * mostLights).x.toInt();
    const light = repeat(count, broadcast(0), (sum, i) => sum.add(lightFrom(i.mul(4), viewPoint, normal, wrap, pass)));
    shading.color = shading.color.mul(light);
  },
};
