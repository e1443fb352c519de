/** The modules that Unity has, each with where its fields lie. */
import { type ModuleName, stackEntries } from '../../../stack/stack';
import type { Layout, ModuleLayout, Row } from '../../../stack/unity-layout';

/** The order in which Unity writes a component's blocks. */
const blockOrder = [
  'InitialModule',
  'ShapeModule',
  'EmissionModule',
  'SizeModule',
  'RotationModule',
  'ColorModule',
  'UVModule',
  'VelocityModule',
  'InheritVelocityModule',
  'LifetimeByEmitterSpeedModule',
  'ForceModule',
  'ExternalForcesModule',
  'ClampVelocityModule',
  'NoiseModule',
  'SizeBySpeedModule',
  'RotationBySpeedModule',
  'ColorBySpeedModule',
  'CollisionModule',
  'TriggerModule',
  'SubModule',
  'LightsModule',
  'TrailModule',
  'CustomDataModule',
];

export const moduleTable = stackEntries
  .flatMap(([name, { unity }]): [ModuleName, ModuleLayout][] => (typeof unity === 'object' ? [[name, unity]] : []))
  .sort(([, a], [, b]) => blockOrder.indexOf(a.block) - blockOrder.indexOf(b.block));

export function rowsOf({ rows }: Layout): [string, Row][] {
  return Object.entries(rows).flatMap(([name, row]) =>
    row ? [[name, typeof row === 'string' ? { path: row } : row]] : [],
  );
}

/** From the component. */
export function fullPath(block: string, path: string): string {
  if (path.startsWith('/')) return path.slice(1);
  return block === '' ? path : `${block}.${path}`;
}
