/** The modules' outlines, which know no engine, in Babylon's vectors. */
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { axes as pointAxes, type Line } from '../../../modules/stack/gizmos/lines';
import type { Point } from '../../../modules/stack/gizmos/point';

export const toVector = ({ x, y, z }: Point): Vector3 => new Vector3(x, y, z);

export const axes = pointAxes.map(toVector);

export function transformed(lines: readonly Line[], matrix: Matrix): Vector3[][] {
  return lines.map((line) => line.map((point) => Vector3.TransformCoordinates(toVector(point), matrix)));
}
