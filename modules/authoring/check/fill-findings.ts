/** Pixels that are shaded for little. */
import { applies } from '../../fields/fields';
import { drawnImages } from '../../format/drawn-images';
import { featuresOf, materialFields, type MaterialSettings } from '../../stack/material-fields';
import { renderModeOf } from '../../stack/render-modes/render-modes';
import { longestLife } from '../../compiler/forecast/lifetime';
import { decimalText, percentText } from './budgets';
import { type Evidence, type Finding, type MeasuredSystem, subjectsOf } from './finding';
import { screen } from './measurement';

const screenFillingShare = 1 / 3;
/** A briefer flash is meant to be large, and the overdraw budget still counts it. */
const leastGlowSeconds = 0.25;
/** Of the view's width. Such a quad covers 16% of the screen. */
const modestSize = 0.3;
/** The layer's depth and its upsampling cost about a screen and a half, and it spares three quarters of this. */
const leastOverdrawToHalve = 2;
/** From one half-resolution pixel to the next. Upsampling would blur a steeper edge. */
const steepestToHalve = 0.1;

const materialNames = ['material', 'trailMaterial'] as const;
const manyImages = 3;

/** In metres, past the soft distance. A game's ground is not flat, and things stand on it. */
const nearness = 1;

/** These can give a soft sprite edges that it does not have by itself. */
const sharpening = ['uv', 'flow', 'detail', 'ramp', 'mask', 'dissolve', 'rim', 'contact'];
const hasFeature = (material: MaterialSettings, ...names: string[]): boolean =>
  featuresOf(material).some(([name]) => names.includes(name));

const isSized = ({ system }: MeasuredSystem): boolean => !!renderModeOf(system).plane;

export function screenFillingFinding(measured: MeasuredSystem): Finding | undefined {
  const { system, path, quadShare } = measured;
  const isGlow = system.material.blend === 'additive' && renderModeOf(system).plane === 'screen';
  const isFlash = longestLife(system) < leastGlowSeconds;
  if (!isGlow || isFlash || system.trails.enabled || quadShare < screenFillingShare) return undefined;
  const fix = {
    label: `Limit it to ${percentText(modestSize)} of the view's width`,
    path: [...path, 'renderer', 'maxParticleSize'],
    value: modestSize,
  };
  return {
    kind: 'screen-filling',
    title: 'Screen-filling glow',
    subjects: subjectsOf(measured),
    message: `One quad covers ${percentText(quadShare)} of the screen. A smaller, brighter one lets bloom do the spreading.`,
    fix: system.renderer.maxParticleSize > modestSize ? fix : undefined,
  };
}

export function halfResolutionFinding(measured: MeasuredSystem): Finding | undefined {
  const { system, path, overdraw, quadShare, sprite } = measured;
  const { material } = system;
  const canHalve = applies(materialFields.resolutionScale, material) && material.resolutionScale > 0.5;
  if (!canHalve || !sprite || !isSized(measured) || system.trails.enabled) return undefined;
  const pixelsAcross = Math.sqrt(quadShare * screen.width * screen.height);
  const texelsAcross = sprite.frameSide * Math.max(...material.tiling.map(Math.abs));
  const isSoft = !sprite.hasHardEdge && (2 * sprite.steepness * texelsAcross) / pixelsAcross <= steepestToHalve;
  if (!isSoft || hasFeature(material, ...sharpening) || overdraw < leastOverdrawToHalve) return undefined;
  const halved = overdraw * (0.5 / material.resolutionScale) ** 2;
  return {
    kind: 'half-resolution',
    title: 'Cheaper at half resolution',
    subjects: subjectsOf(measured),
    message: `Its large, soft particles shade ${decimalText(overdraw)} screens, and would look the same in ${decimalText(halved)}.`,
    fix: { label: 'Draw at half resolution', path: [...path, 'material', 'resolutionScale'], value: 0.5 },
  };
}

export function layeredFillFinding(measured: MeasuredSystem): Finding | undefined {
  const { system, overdraw } = measured;
  const images = Math.max(...materialNames.map((name) => drawnImages(system, name).length));
  if (images < manyImages || overdraw < leastOverdrawToHalve) return undefined;
  return {
    kind: 'layered',
    title: 'Many layers over many pixels',
    subjects: subjectsOf(measured),
    message: `It reads ${images} images at each pixel of ${decimalText(overdraw)} screens, which costs up to ${decimalText(images * overdraw)} plain ones. Draw fewer or smaller particles, or paint the layers that stand still into the sprite.`,
  };
}

export function needlessSoftFinding(measured: MeasuredSystem, evidence: Evidence): Finding | undefined {
  const { system, path, clearance } = measured;
  const { material, collision, renderer } = system;
  const isSoft = applies(materialFields.softDistance, material) && material.softDistance > 0;
  const hasOwnGeometry =
    collision.enabled ||
    evidence.effect.meshes.length > 0 ||
    evidence.systems.some((other) => other.system.material.blend === 'opaque' && other.peak > 0);
  const isKnown = clearance !== undefined && !evidence.isPartial && renderModeOf({ renderer }).isQuad;
  // A contact glow would keep the depth pass.
  if (hasFeature(material, 'contact')) return undefined;
  if (!isSoft || hasOwnGeometry || !isKnown || clearance <= material.softDistance + nearness) return undefined;
  return {
    kind: 'needless-soft',
    title: 'Soft, with nothing near',
    subjects: subjectsOf(measured),
    message: `It stays ${decimalText(clearance)} m from the ground. Unless the game puts it by a wall, the depth pass is wasted.`,
    fix: { label: 'Turn Soft Distance off', path: [...path, 'material', 'softDistance'], value: 0 },
  };
}
