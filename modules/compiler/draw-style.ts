/** How a stream of records is drawn, with no engine in it. */
import type { Assets } from '../assets/assets';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import { type Geometry, octagon, quad } from '../stack/geometry';
import { dissolves, inUse, type MaterialSettings } from '../stack/material-fields';
import { type Images, type ImageUse, imageUsesOf } from '../stack/material-images';
import type { DrawRecord } from './draw-record';
import { mayCrop } from './may-crop';
import { segmentEnd, segmentWords, segmentWordsOf } from './trail-segment';

/** A part of a record, as a vertex shader sees it. */
export interface RecordAttribute {
  /** Its name in the shader. */
  readonly kind: string;
  /** Where it starts in the record. */
  readonly word: number;
  /** How many components it has. */
  readonly size: number;
  /** Its components are 16-bit shares of 1, two to a word, and not floats. */
  readonly packed?: boolean;
}

export interface Needs {
  /** Its shader reads `sceneDepth` even when it is drawn in the scene. */
  readonly depth: boolean;
  readonly resolutionScale: number;
  /** It gives offsets that bend the picture, and no colour. */
  readonly distorts: boolean;
}

export interface DrawStyle {
  /** Equal where one draw can show both, given the same geometry and the same loaded images. */
  readonly key: string;
  readonly system: System;
  readonly settings: MaterialSettings;
  readonly isTrail: boolean;
  readonly layout?: DrawRecord;
  readonly geometry: Geometry;
  readonly attributes: readonly RecordAttribute[];
  readonly images: Images<ImageUse>;
  /** Whether the geometry's own texture coordinates leave 0 to 1, along X and Y. */
  readonly repeats: readonly boolean[];
  readonly needs: Needs;
  /** Additive things look the same in any order among themselves, and opaque ones in any order at all. */
  readonly isAdditive: boolean;
  readonly isOpaque: boolean;
  /** Its picture moves with the clock of the system. */
  readonly isTimed: boolean;
  readonly isLit: boolean;
}

type Contents = Pick<DrawStyle, 'system' | 'settings' | 'layout' | 'geometry' | 'attributes' | 'repeats'>;

function styleOf(contents: Contents): DrawStyle {
  const { system, settings, layout, attributes, repeats } = contents;
  const { renderer, textureSheetAnimation: sheet } = system;
  const run = settings.flipbookBlending && [sheet.animation, sheet.timeMode, sheet.cycleCount, sheet.startFrame !== 0];
  const tiles = sheet.enabled && [sheet.numTilesX, sheet.numTilesY, run];
  const shaping = [renderer.pivot, renderer.minParticleSize, renderer.maxParticleSize, tiles];
  const shading = { ...settings, dissolve: dissolves(settings) && { ...settings.dissolve, amount: 0 } };
  return {
    ...contents,
    key: JSON.stringify([layout?.format ?? attributes, shading, repeats, shaping]),
    isTrail: !layout,
    images: imageUsesOf(settings),
    needs: {
      depth: inUse(settings, 'softDistance') > 0,
      resolutionScale: inUse(settings, 'resolutionScale'),
      distorts: settings.blend === 'distortion',
    },
    isAdditive: settings.blend === 'additive' && settings.resolutionScale === 1,
    isOpaque: settings.blend === 'opaque',
    isTimed: settings.blend === 'distortion' || settings.scroll.some((speed) => speed !== 0),
    isLit: inUse(settings, 'lit'),
  };
}

const repeatsOf = memoized(({ uvs }: Geometry) =>
  [0, 1].map((axis) => !!uvs?.some((value, i) => i % 2 === axis && Math.abs(value - 0.5) > 0.501)),
);

function geometryOf(system: System, assets?: Assets): Geometry | undefined {
  const { renderMode, model } = system.renderer;
  if (renderMode === 'none') return undefined;
  if (renderMode !== 'mesh') return mayCrop(system) ? octagon : quad;
  return model === '' ? undefined : assets?.model(model)?.rest;
}

const particleStyles = memoized((system: System) =>
  memoized((layout: DrawRecord) =>
    memoized((geometry: Geometry) => {
      const attributes = layout.parts.map(({ name: kind, word, size }) =>
        kind === 'tint' ? { kind, word, size: 4, packed: true } : { kind, word, size },
      );
      return styleOf({ system, settings: system.material, layout, geometry, attributes, repeats: repeatsOf(geometry) });
    }),
  ),
);

/** The same object until something changes. There is none for a system that draws nothing, or whose model is loading. */
export function particleStyle(system: System, layout: DrawRecord, assets?: Assets): DrawStyle | undefined {
  const geometry = geometryOf(system, assets);
  return geometry && particleStyles(system)(layout)(geometry);
}

const beam = 'builtin:beam';

const ends = ['tail', 'head'].flatMap((end, i): RecordAttribute[] => [
  { kind: `${end}Place`, word: i * segmentEnd.words + segmentEnd.positionAndWidth, size: 4 },
  { kind: `${end}Heading`, word: i * segmentEnd.words + segmentEnd.tangentAndU, size: 4 },
  { kind: `${end}Tint`, word: i * segmentEnd.words + segmentEnd.color, size: 4, packed: true },
]);

/** One quad for each segment. */
export const trailStyle = memoized((system: System): DrawStyle => {
  const { trailMaterial, material } = system;
  const { textureMode, textureScale } = system.trails;
  const isOnce = textureMode === 'stretch' || textureMode === 'distributePerSegment';
  return styleOf({
    system,
    settings: trailMaterial.enabled
      ? { ...trailMaterial, texture: trailMaterial.texture || beam }
      : { ...material, texture: beam },
    geometry: quad,
    attributes:
      segmentWordsOf(system) > segmentWords ? [...ends, { kind: 'dissolveAtEnds', word: segmentWords, size: 4 }] : ends,
    repeats: [textureScale < 0 || textureScale > 1 || !isOnce, false],
  });
});
