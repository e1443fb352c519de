/** The settings of `builtin:ring`. */
import { doc } from '../fields/editor-only';
import { integer, number, type Values } from '../fields/fields';

export const ringModel = 'builtin:ring';
export const mostRingSegments = 128;

export const ringFields = {
  innerRadius: number(0.5, { min: 0, help: doc('Of the edge where V is 0, in sizes. 0 makes a disc or a cone.') }),
  outerRadius: number(1, { min: 0, help: doc('Of the edge where V is 1, in sizes.') }),
  innerHeight: number(0, { help: doc('Lifts the inner edge toward the front, which is −Z.') }),
  outerHeight: number(0, { help: doc('Lifts the outer edge. With equal radii, it makes a tube.') }),
  arc: number(360, { unit: doc('°'), min: 0, max: 360, help: doc('How far round it goes. Its middle is at +Y.') }),
  segments: integer(32, { min: 1, max: mostRingSegments, help: doc('How many straight pieces make the arc.') }),
  endFade: number(0.15, {
    min: 0,
    max: 0.5,
    help: doc('The share of the arc over which each end fades in. A whole circle has no ends.'),
  }),
  taper: number(0, { min: 0, max: 1, help: doc('Narrows it toward both ends. 1 makes a pointed crescent.') }),
};

export type Ring = Values<typeof ringFields>;

const ringName = /^builtin:ring$/i;

export const isRing = (model: string): boolean => ringName.test(model);

export interface Models {
  readonly model: string;
  readonly otherModels: readonly { readonly model: string }[];
  readonly ring: Ring;
}

/** Whether its one model is a ring, which the vertex stage then shapes. */
export const bendsRing = ({ model, otherModels }: Models): boolean => isRing(model) && otherModels.length === 0;

/** From its centre to its furthest point. */
export function ringRadius({ innerRadius, innerHeight, outerRadius, outerHeight }: Ring): number {
  return Math.max(Math.hypot(innerRadius, innerHeight), Math.hypot(outerRadius, outerHeight));
}
