import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { roundTo } from '../../ui/numbers';
import type { Ray } from './projection';

/** Something to drag, which changes one field of a part. */
export interface Handle {
  readonly label: string;
  /** Of the field. */
  readonly name: string;
  readonly look: 'arrow' | 'square' | 'ring' | 'lever' | 'block' | 'dot';
  /** Gives it its colour. */
  readonly axis?: number;
  /** In the world. */
  readonly points: readonly Vector3[];
  /** Starts a drag. What it returns gives the field's value for a later ray, or `undefined` if that is off the track. */
  grab(first: Ray): (ray: Ray, snaps: boolean) => unknown;
}

/** What Ctrl snaps to. */
export const snapSteps = { metres: 0.25, degrees: 15, scale: 0.25 };

/** A multiple of `snap` if there is one, and otherwise no more digits than `precision` needs. */
export function tidy(value: number, precision: number, snap: number | false): number {
  return snap ? Math.round(value / snap) * snap + 0 : roundTo(value, precision);
}
