import { basename } from 'pathe';
import { titleCase } from '../../../modules/fields/fields';
import { hasUv, type PlacementSettings } from '../../../modules/stack/image-placement';
import type { MaterialSettings } from '../../../modules/stack/material-fields';
import { isOn, type LayerName } from './layer-list';

function ofImage(texture: string, none: string, settings: PlacementSettings, ...notes: (string | false)[]): string {
  const moves = hasUv({ ...settings, wrap: 'auto' }) ? 'own UV' : settings.scroll.some(Boolean) && 'scrolls';
  return [texture ? basename(texture).replace(/\.\w+$/, '') : none, ...notes, moves].filter(Boolean).join(' · ');
}

/** A few words for a folded layer. `none` is what the module calls a missing sprite. */
export function summaryOf(material: MaterialSettings, layer: LayerName | undefined, none = 'Soft dot'): string {
  if (layer && !isOn(material, layer)) return 'Off';
  const { flow, detail, ramp, mask, dissolve, rim, contact } = material;
  switch (layer) {
    case undefined:
      return ofImage(material.texture, none, material);
    case 'flow':
      return ofImage(flow.texture, '', flow);
    case 'detail':
      return ofImage(detail.texture, '', detail, detail.mode);
    case 'ramp':
      return `By ${ramp.source}`;
    case 'mask':
      return ofImage(mask.texture, '', mask, mask.channel !== 'red' && mask.channel);
    case 'dissolve':
      return ofImage(dissolve.noiseTexture, titleCase(dissolve.shape), dissolve, dissolve.softness > 0 && 'soft');
    case 'rim':
      return rim.invert ? 'At the middle' : 'At the outline';
    case 'contact':
      return typeof contact.width === 'number' ? `Within ${contact.width} m` : 'Near solid things';
  }
}
