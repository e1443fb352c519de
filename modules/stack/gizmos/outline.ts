import { axes, axisNames, type Line } from './lines';
import type { Point } from './point';

interface KnobBase {
  /** Of the field that it changes. */
  readonly name: string;
  /** Tells apart the knobs of one field. */
  readonly side?: string;
  /** The part of a vector field. */
  readonly axis?: number;
}

/** It sits `at` a place, and moves by `perUnit` for each unit of its value. */
export interface SlidingKnob extends KnobBase {
  readonly at: Point;
  readonly perUnit: Point;
}

/** Its value is an angle about `centre`, from `u` toward `v`, which are as long as its arm. */
export interface TurningKnob extends KnobBase {
  readonly centre: Point;
  readonly u: Point;
  readonly v: Point;
}

export type Knob = SlidingKnob | TurningKnob;

/** How a thing is shown, in its own space. */
export interface Outline {
  readonly lines: readonly Line[];
  /** Inner walls and other hints. */
  readonly faint?: readonly Line[];
  readonly knobs?: readonly Knob[];
}

/** Knobs at both ends of some axes. `share` is how much of the value lies on each side: 1 of a radius, ½ of a size. */
export function knobsOn(name: string, value: number, share: number, ...onAxes: number[]): SlidingKnob[] {
  return onAxes.flatMap((axis) =>
    [1, -1].map((sign) => {
      const perUnit = axes[axis].scale(sign * share);
      return { name, side: (sign > 0 ? '+' : '−') + axisNames[axis], at: perUnit.scale(value), perUnit };
    }),
  );
}
