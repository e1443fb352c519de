/** How a stream of records is drawn, with no engine in it. */
import { trailCorner } from '../../shaders/particle/geometry/trail';
import type { RecordAttribute } from '../../shaders/particle/record';
import type { Assets } from '../assets/assets';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import type { Needs } from '../stack/features/feature';
import { type Geometry, octagon, quad } from '../stack/geometry';
import { featuresOf, isPerParticle, leavesOf, needsOf, settingsInUse } from '../stack/material-fields';
import { type Images, type ImageUse, imageUsesOf } from '../stack/material-images';
import { renderModeOf } from '../stack/render-modes/render-modes';
import type { DrawRecord } from './draw-record';
import { type Shaded, valuesOf } from './draw-shader';
import { mayCrop } from './may-crop';
import { segmentEnd, segmentWords, segmentWordsOf } from './trail-segment';

export type { Needs, RecordAttribute };

export interface DrawStyle extends Shaded {
  /** Equal where one draw can show both, given the same geometry and the same loaded images. */
  readonly key: string;
  /** Its tiny particles can be drawn as splats. Added light alone needs no order. */
  readonly maySplat: boolean;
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

type Contents = Omit<DrawStyle, 'key' | 'needs' | 'images' | 'isAdditive' | 'isOpaque' | 'isTimed' | 'isLit'>;

/** Stands in until the sprite has loaded. What the real one changes is told apart by the image itself. */
const anySprite = { width: 1, height: 1, hasAlpha: true };

function styleOf(contents: Contents): DrawStyle {
  const { settings, placing, attributes, repeats } = contents;
  const needs = needsOf(settings);
  const onHost = featuresOf(settings)
    .flatMap(([, { fields }]) => leavesOf(fields, settingsInUse(settings)))
    .map(([, field, value]) => isPerParticle(field) || value);
  return {
    ...contents,
    key: JSON.stringify([placing.name, attributes, repeats, onHost, valuesOf(contents, anySprite, 0)]),
    images: imageUsesOf(settings),
    needs,
    isAdditive: settings.blend === 'additive' && needs.resolutionScale === 1,
    isOpaque: settings.blend === 'opaque',
    isTimed: !!needs.clock,
    isLit: !!needs.lights,
  };
}

const repeatsOf = memoized(({ uvs }: Geometry) =>
  [0, 1].map((axis) => !!uvs?.some((value, i) => i % 2 === axis && Math.abs(value - 0.5) > 0.501)),
);

const particleStyles = memoized((system: System) =>
  memoized((layout: DrawRecord) =>
    memoized((geometry: Geometry) => {
      const attributes = layout.parts.map(({ name: kind, word, size }) =>
        kind === 'tint' ? { kind, word, size: 4, packed: true } : { kind, word, size },
      );
      const { material, renderer } = system;
      const { isQuad, vertex, values } = renderModeOf(system);
      return styleOf({
        system,
        settings: material,
        isTrail: false,
        placing: { name: renderer.renderMode, vertex, values: values(renderer, layout.axes) },
        maySplat: !!isQuad && material.blend === 'additive',
        geometry: mayCrop(system) ? octagon : geometry,
        attributes,
        repeats: repeatsOf(geometry),
      });
    }),
  ),
);

/** The same object until something changes. There is none for a system that draws nothing, or whose model is loading. */
export function particleStyle(system: System, layout: DrawRecord, assets?: Assets): DrawStyle | undefined {
  const geometry = renderModeOf(system).geometry(system.renderer, assets);
  return geometry && particleStyles(system)(layout)(geometry);
}

const beam = 'builtin:beam';

const ends = ['tail', 'head'].flatMap((end, i): RecordAttribute[] => [
  { kind: `${end}Place`, word: i * segmentEnd.words + segmentEnd.positionAndWidth, size: 4 },
  { kind: `${end}Heading`, word: i * segmentEnd.words + segmentEnd.tangentAndU, size: 4 },
  { kind: `${end}Tint`, word: i * segmentEnd.words + segmentEnd.color, size: 4, packed: true },
]);

/** The amount and the seed at the tail, and then at the head. */
const dissolving = { kind: 'dissolveAtEnds', word: segmentWords, size: 4 };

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
    isTrail: true,
    placing: { name: 'trail', vertex: trailCorner, values: {} },
    maySplat: false,
    geometry: quad,
    attributes: segmentWordsOf(system) > segmentWords ? [...ends, dissolving] : ends,
    repeats: [textureScale < 0 || textureScale > 1 || !isOnce, false],
  });
});
