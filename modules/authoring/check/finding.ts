import type { Path } from '../../fields/validate';
import type { Effect, PlacedSystem } from '../../format/effect';
import type { SystemMeasurement, Measurement } from './measurement';

export const findingKinds = [
  'file',
  'budget',
  'unmeasured',
  'capacity',
  'unbounded',
  'unfinished',
  'empty-sprite',
  'atlas',
  'screen-filling',
  'layered',
  'needless-soft',
  'half-resolution',
] as const;
export type FindingKind = (typeof findingKinds)[number];

/** One field's new value. */
export interface Fix {
  readonly label: string;
  readonly path: Path;
  readonly value: number | string;
}

/** A system or a mesh. */
export interface Subject {
  readonly name: string;
  readonly path: Path;
}

export interface Finding {
  readonly kind: FindingKind;
  readonly title: string;
  readonly subjects: readonly Subject[];
  readonly message: string;
  readonly fix?: Fix;
}

export interface MeasuredSystem extends PlacedSystem, SystemMeasurement, Subject {
  readonly runsOnCpu: boolean;
}

/** What findings are drawn from. */
export interface Evidence extends Omit<Measurement, 'systems'> {
  readonly effect: Effect;
  readonly systems: readonly MeasuredSystem[];
}

export function subjectsOf(...subjects: readonly Subject[]): Subject[] {
  return subjects.map(({ name, path }) => ({ name, path }));
}
