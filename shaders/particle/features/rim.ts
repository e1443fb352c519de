import { lerp, power, saturate } from '../../language/math';
import { type Bool, float } from '../../language/scalars';
import { changeWhere } from '../../language/shader/branch';
import type { Vec3 } from '../../language/vectors';
import { lightOf, type Look, numberOf } from '../looks';
import { sightThrough } from '../scene';
import type { Formula } from '../shading';

export interface Values {
  readonly power: Look;
  readonly color: Look<Vec3>;
  readonly alpha: Look;
  readonly inverts: Bool;
  /** A quad that is fixed in the world goes by its plane, and not by the bulge that it is lit with. */
  readonly isCard: Bool;
}

export const rimFormula: Formula<Values> = {
  color(values, shading) {
    const { viewPoint, body } = shading;
    const surface = { normal: shading.normal };
    changeWhere(values.isCard, [surface], () => {
      const [x, y] = shading.slopes(viewPoint);
      surface.normal = x.cross(y).unit();
    });
    const slant = float(1).sub(surface.normal.dot(sightThrough(viewPoint)).abs());
    const edge = power(slant.max(1e-6), numberOf(values.power, shading).max(0));
    const rim = values.inverts.select(float(1).sub(edge), edge);
    shading.color = shading.color.add(lightOf(values.color, shading).mul(rim.mul(body)));
    shading.fade = shading.fade.mul(lerp(1, rim, saturate(numberOf(values.alpha, shading))));
  },
};
