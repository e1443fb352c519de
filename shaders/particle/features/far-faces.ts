import { attribute } from '../../language/shader/inputs';
import { type Vec3, vec4 } from '../../language/vectors';
import { facingAlong } from '../facing';
import { isSecondCopy } from '../second-copy';
import type { Formula } from '../shading';

/**
 * The model is drawn twice: first the faces that lie beyond its middle, and then the rest. Going by the middle, and not by
 * which way a face's front is, also orders a tube or a dome that faces inward. One that is shaped in the vertex stage has no
 * `middle`, and its corners have a `center`.
 */
export const farFacesFormula: Formula<{ middle?: Vec3 }> = {
  cull({ middle }, shading) {
    const { point, normal, center = point } = shading.corner;
    const outward = middle
      ? normal.mul(attribute('normal', 3).xyz.dot(shading.vertex.position.sub(middle).unit()))
      : point.sub(center).unit();
    const { xyz, w: copy } = shading.interpolate(vec4(outward, isSecondCopy().toFloat()));
    // Faces in line with the middle all count as near, whatever their rounding.
    const isNear = facingAlong(xyz, shading).greater(-0.01);
    shading.isCulled = isNear.toFloat().sub(copy).abs().greater(0.5);
  },
};
