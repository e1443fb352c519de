import { cellWords } from '../../shaders/particle/record';
import type { System } from '../format/effect';
import { dissolves } from '../stack/material-fields';

export function dissolvesTrails({ material, trailMaterial }: System): boolean {
  return dissolves(material) || (trailMaterial.enabled && dissolves(trailMaterial));
}

/** Of the draw record for one point of a trail, or for one segment of a ribbon, which holds both its ends. */
export function segmentWordsOf(system: System): number {
  return cellWords * (dissolvesTrails(system) ? 2 : 1) * (system.trails.mode === 'perParticle' ? 1 : 2);
}
