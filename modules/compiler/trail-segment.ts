import { cellWords } from '../../shaders/particle/record';
import type { System } from '../format/effect';
import { looksOf } from '../stack/material-looks';

/** Of the material that its trails are drawn with. */
export function trailLooksOf({ material, trailMaterial }: System): readonly string[] {
  return looksOf(trailMaterial.enabled ? trailMaterial : material);
}

/** Those that a trail keeps from its particle. The seed follows from the particle's id. */
export const keptLooksOf = (system: System): string[] => trailLooksOf(system).filter((path) => path !== 'seed');

/** Of the draw record for one point of a trail or a blade, or for one segment of a ribbon, which holds both its ends. */
export function segmentWordsOf(system: System): number {
  return cellWords * (trailLooksOf(system).length > 0 ? 2 : 1) * (system.trails.mode === 'ribbon' ? 2 : 1);
}
