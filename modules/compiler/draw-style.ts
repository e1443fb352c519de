/** How a system's particles or trails are drawn, with no engine in it. */
import type { Table } from '../../shaders/language/shader/inputs';
import type { BlendState } from '../../shaders/particle/features/base';
import type { Corner, Formula, Vertex } from '../../shaders/particle/shading';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import { blendStateOf } from '../stack/features/base';
import type { Draw, Needs } from '../stack/features/feature';
import type { Geometry } from '../stack/geometry';
import { type MaterialSettings, needsOf } from '../stack/material-fields';
import { type Images, type ImageUse, imageUsesOf } from '../stack/material-images';
import { drawsModel, renderModeOf } from '../stack/render-modes/render-modes';
import { type DrawRecord, vertexLooks } from './draw-record';
import { mayCrop } from './may-crop';
import type { LookTables } from './vertex-looks';

export type { Needs };

interface Contents {
  readonly settings: MaterialSettings;
  readonly sheet: Draw['sheet'];
  readonly record: DrawRecord;
  /** The formula that places each vertex, and its arguments. */
  readonly placing: {
    readonly name: string;
    readonly values: object;
    place(values: unknown, vertex: Vertex): Corner;
    readonly surface?: Formula<unknown>['surface'];
  };
  readonly geometry: Geometry;
  readonly model?: Draw['model'];
  readonly isCard?: boolean;
  readonly isTrail: boolean;
  /** Its quads are drawn as octagons, cut to the sprite's outline. */
  readonly isCropped: boolean;
  /** Its tiny particles can be drawn as splats. Added light alone needs no order. */
  readonly maySplat: boolean;
  /** It is painted on the scene's depth. */
  readonly isProjected?: boolean;
  /** Whether the geometry's own texture coordinates leave 0 to 1, along X and Y. */
  readonly repeats: readonly boolean[];
}

export interface DrawStyle extends Contents {
  readonly images: Images<ImageUse>;
  readonly needs: Needs;
  readonly blendState: BlendState;
}

export function styleOf(contents: Contents): DrawStyle {
  const { settings, isProjected } = contents;
  const [needs, blendState] = [needsOf(settings), blendStateOf(settings)];
  return {
    ...contents,
    images: imageUsesOf(settings),
    needs: isProjected ? { ...needs, depth: true } : needs,
    // An opaque decal covers with an alpha of 1, since its quad must leave no depth.
    blendState: isProjected && blendState === 'opaque' ? 'premultiplied' : blendState,
  };
}

/** The objects that a style is made from lead to it, so a write to any other module finds the same style. */
interface Known {
  readonly next: (key: WeakKey) => Known;
  style?: DrawStyle;
}
const newKnown = (): Known => ({ next: memoized(newKnown) });
const styles = newKnown();
export const knownBy = (...keys: WeakKey[]): Known => keys.reduce((known: Known, key) => known.next(key), styles);
const cropped = {};

const repeatsOf = memoized(({ uvs }: Geometry) =>
  [0, 1].map((axis) => !!uvs?.some((value, i) => i % 2 === axis && Math.abs(value - 0.5) > 0.501)),
);

function placingOf(system: System, { axes, leavesLooks }: DrawRecord): Contents['placing'] {
  const { renderer } = system;
  const { vertex: place, surface, values } = renderModeOf(system);
  const own: Contents['placing'] = {
    name: renderer.renderMode,
    place,
    surface,
    values: values(renderer, axes) as object,
  };
  if (!leavesLooks) return own;
  const { lookTablesOf, withLooks } = vertexLooks.code;
  return {
    name: own.name,
    values: { mode: own.values, tables: lookTablesOf(system) },
    place: ({ mode, tables }: { mode: unknown; tables: LookTables<Table> }, vertex) =>
      own.place(mode, { ...vertex, parts: withLooks(vertex.parts, tables) }),
  };
}

/** The same object until something that it depends on changes. `styled-modules.ts` has to list its modules. */
export function particleStyle(system: System, record: DrawRecord, geometry: Geometry): DrawStyle {
  const { material, renderer, textureSheetAnimation: sheet } = system;
  const { isQuad, plane, isProjected } = renderModeOf(system);
  const isCropped = mayCrop(system);
  const isFlatRing = !geometry.normals && renderer.ring.innerHeight === renderer.ring.outerHeight;
  const looks = record.leavesLooks ? [system.colorOverLifetime, system.sizeOverLifetime] : [];
  return (knownBy(record, isCropped ? cropped : geometry, sheet, renderer, material, ...looks).style ??= styleOf({
    settings: material,
    sheet: sheet.enabled ? sheet : undefined,
    record,
    placing: placingOf(system, record),
    geometry,
    model: drawsModel(system) && !isFlatRing ? geometry : undefined,
    isCard: isQuad && (record.axes === 'world' || plane === 'ground' || plane === 'upright'),
    isTrail: false,
    isCropped,
    isProjected: isProjected?.(renderer),
    maySplat: !!isQuad && material.blend === 'additive' && material.cull === 'none',
    repeats: repeatsOf(geometry),
  }));
}
