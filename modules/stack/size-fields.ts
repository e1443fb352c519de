/** The fields that scale a particle, as a whole or along each axis. */
import { curve, type CurveField, toggle } from '../fields/fields';
import { ramp } from '../fields/values';
import type { Float } from '../../shaders/language/scalars';
import { splat, vec3, type Vec3 } from '../../shaders/language/vectors';
import type { Inputs } from './module';

function factor(help: string, separate: boolean): CurveField {
  return curve({ curve: ramp(0, 1) }, { min: 0, when: { separateAxes: [separate] }, help });
}

export const sizeFields = {
  separateAxes: toggle(false, { help: 'Scale each axis on its own.' }),
  size: factor('Multiplies the size.', false),
  x: factor('Multiplies the width.', true),
  y: factor('Multiplies the height.', true),
  z: factor('Multiplies the depth.', true),
};

export function sizeFactor({ separateAxes, size, x, y, z }: Inputs<typeof sizeFields>, time: Float): Vec3 {
  return separateAxes ? vec3(x.at(time), y.at(time), z.at(time)) : splat(size.at(time));
}
