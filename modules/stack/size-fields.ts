/** The fields that scale a particle, as a whole or along each axis. */
import { doc, editorOnly } from '../fields/editor-only';
import { curve, type CurveField, toggle, type Values } from '../fields/fields';
import { ramp } from '../fields/values';
import type { Float } from '../../shaders/language/scalars';
import { broadcast, vec3, type Vec3 } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import type { Inputs } from './module';
import type { Reach } from './reach';

function factor(help: string, separate: boolean): CurveField {
  return curve({ curve: ramp(0, 1) }, { min: 0, when: editorOnly({ separateAxes: [separate] }), help });
}

export const sizeFields = {
  separateAxes: toggle(false, { help: doc('Scale each axis on its own.') }),
  size: factor(doc('Multiplies the size.'), false),
  x: factor(doc('Multiplies the width.'), true),
  y: factor(doc('Multiplies the height.'), true),
  z: factor(doc('Multiplies the depth.'), true),
};

export function sizeFactor({ separateAxes, size, x, y, z }: Inputs<typeof sizeFields>, time: Float): Vec3 {
  return separateAxes ? vec3(x.at(time), y.at(time), z.at(time)) : broadcast(size.at(time));
}

export const sizeRows = { size: 'curve', x: 'curve', y: 'y', z: 'z', separateAxes: 'separateAxes' };

export function sizeReach({ separateAxes, size, x, y, z }: Values<typeof sizeFields>, reach: Reach): void {
  reach.size *= separateAxes ? most(x, y, z) : most(size);
}
