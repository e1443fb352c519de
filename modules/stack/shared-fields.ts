/** Fields that several modules have. */
import { doc } from '../fields/editor-only';
import { choice, curve, type CurveField, range } from '../fields/fields';

export const space = choice(['local', 'world'], {
  help: doc("Whether X, Y and Z are the emitter's axes or the world's."),
});

export const speedRange = range([0, 1], {
  label: doc('Speed Range'),
  unit: doc('m/s'),
  min: 0,
  help: doc('The speeds at the start and the end of the curve or gradient.'),
});

/** Three curves that start at zero. */
export function alongEachAxis(unit: string, what: string): Record<'x' | 'y' | 'z', CurveField> {
  const along = (axis: string): CurveField => curve(0, { unit, help: doc(`${what} along ${axis}.`) });
  return { x: along('X'), y: along('Y'), z: along('Z') };
}
