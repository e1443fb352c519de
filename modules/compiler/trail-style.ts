import { turnNormalToEye } from '../../shaders/particle/facing';
import { bladeCorner } from '../../shaders/particle/geometry/blade';
import { trailCorner } from '../../shaders/particle/geometry/trail';
import type { System } from '../format/effect';
import { quad } from '../stack/geometry';
import type { MaterialSettings } from '../stack/material-fields';
import type { DrawRecord } from './draw-record';
import { type DrawStyle, knownBy, styleOf } from './draw-style';

const beam = 'builtin:beam';

const trailPlacing = { name: 'trail', place: trailCorner, values: {} };
const bladePlacing = { name: 'blade', place: bladeCorner, surface: turnNormalToEye, values: {} };

export function trailSettingsOf({ trailMaterial, material }: System): MaterialSettings {
  return trailMaterial.enabled
    ? { ...trailMaterial, texture: trailMaterial.texture || beam }
    : { ...material, texture: beam };
}

/** One quad for each segment. */
export function trailStyle(system: System, record: DrawRecord): DrawStyle {
  const { trailMaterial, material, trails } = system;
  const { textureMode, textureScale } = trails;
  const isOnce = textureMode === 'stretch' || textureMode === 'distributePerSegment';
  return (knownBy(record, trails, trailMaterial.enabled ? trailMaterial : material).style ??= styleOf({
    settings: trailSettingsOf(system),
    sheet: undefined,
    record,
    placing: trails.mode === 'blade' ? bladePlacing : trailPlacing,
    geometry: quad,
    isTrail: true,
    isCropped: false,
    maySplat: false,
    repeats: [textureScale < 0 || textureScale > 1 || !isOnce, false],
  }));
}
