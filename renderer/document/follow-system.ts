import { dequal } from 'dequal';
import type { PlacedSystem } from '../../modules/format/effect';

/** Where a system is after an edit, which may have changed, renamed, moved or deleted it. */
export function followSystem(index: number, before: readonly PlacedSystem[], after: readonly PlacedSystem[]): number {
  const { system, path } = before[index];
  const kept = new Set(before.map((placed) => placed.system));
  const isInPlace = (placed: PlacedSystem): boolean => dequal(placed.path, path);
  const tests: ((placed: PlacedSystem) => boolean)[] = [
    (placed) => placed.system === system,
    (placed) => !kept.has(placed.system) && placed.system.name === system.name && isInPlace(placed),
    (placed) => !kept.has(placed.system) && placed.system.name === system.name,
    (placed) => before.length === after.length && isInPlace(placed),
  ];
  return tests.map((test) => after.findIndex(test)).find((found) => found >= 0) ?? -1;
}
