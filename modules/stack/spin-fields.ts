/** The fields that spin a particle, about Z or about each axis. */
import { doc, editorOnly } from '../fields/editor-only';
import { curve, toggle } from '../fields/fields';
import type { Float } from '../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../shaders/language/vectors';
import type { Inputs } from './module';
import { radians } from './unity-layout';

export const spinFields = {
  separateAxes: toggle(false, { help: doc('Spin about X and Y as well as Z.') }),
  x: curve(0, { unit: doc('°/s'), when: editorOnly({ separateAxes: [true] }), help: doc('The spin about X.') }),
  y: curve(0, { unit: doc('°/s'), when: editorOnly({ separateAxes: [true] }), help: doc('The spin about Y.') }),
  z: curve(45, { unit: doc('°/s'), help: doc('The spin about Z. Positive turns a billboard clockwise.') }),
};

export function spinAt({ separateAxes, x, y, z }: Inputs<typeof spinFields>, time: Float): Vec3 {
  return separateAxes ? vec3(x.at(time), y.at(time), z.at(time)) : vec3(0, 0, z.at(time));
}

export const spinRows = editorOnly({
  x: radians('x'),
  y: radians('y'),
  z: radians('curve'),
  separateAxes: 'separateAxes',
});
