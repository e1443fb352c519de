/** What the vertex shader is told about each particle. A plain billboard takes 8 words, and features add to that. */
import { lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import { rotate } from '../../shaders/language/rotations';
import { bool, float, type Float, Int, int } from '../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../shaders/language/vectors';
import type { Alignment } from '../../shaders/particle/geometry/axes';
import { cellWords, lookParts } from '../../shaders/particle/record';
import type { System } from '../format/effect';
import { looksOf } from '../stack/material-looks';
import { renderModeOf } from '../stack/render-modes/render-modes';
import { parameters, slot } from '../stack/slots';
import type { ParticleState } from '../stack/attributes';
import { randomOf } from './bound-stack';
import { type Contents, joined, type Listing, listing, packed } from './listing';
import { orientationOf } from './orientation';
import { presentNow } from './present';
import type { Program } from './program';

export const vertexLooks = lazy(() => import('./vertex-looks'));

/** Formulas find its parts by their names. They may lie beyond its `words`, in the next record. */
export interface DrawRecord extends Listing<string> {
  readonly axes: Alignment;
  /** It is made of cells, for a draw of many systems. */
  readonly isShared: boolean;
  /** It leaves the looks of `lookTablesOf` to the vertex stage. */
  readonly leavesLooks?: boolean;
  /** The parts that features read. The rest are the render mode's. */
  readonly shadingParts: readonly string[];
}

/** Where a system is told its material's row. */
export const rowSlot = slot.view + 6;

/** Lays a record out in cells. Its first word must leave the low bits to the row, which is left out unless it `shows`. */
export function inCells({ kernel, parts }: Listing<string>, shows = bool(true)): Listing<string> {
  const [append] = kernel.appends;
  const values = append.values.slice(0, Math.max(...parts.flatMap(({ words }) => words)) + 1);
  values[0] = new Int(values[0]).or(shows.select(parameters.int(rowSlot), int(0))).node;
  for (let at = cellWords; at < values.length; at += cellWords) values.splice(at, 0, int(0).node);
  while (values.length % cellWords > 0) values.push(int(0).node);
  const moved = (word: number): number => word + Math.max(0, Math.floor((word - 1) / (cellWords - 1)));
  return {
    kernel: { ...kernel, appends: [{ ...append, values }] },
    words: values.length,
    parts: parts.map((part) => ({ ...part, words: part.words.map(moved) })),
  };
}

/** WebGPU lets a shader read only 28 words of its records, so more numbers than `mostWhole` go as half floats. */
export function partsOfLooks(numbers: readonly Float[], mostWhole: number): Record<string, Contents> {
  return Object.fromEntries(
    lookParts.slice(0, Math.ceil(numbers.length / 4)).map((name, i) => {
      const four = joined(...numbers.slice(4 * i, 4 * i + 4));
      return [name, numbers.length > mostWhole ? packed('halves', four) : four];
    }),
  );
}

/** −1 along each mirrored axis. */
function mirrorOf(flip: Vec3, state: ParticleState): Vec3 {
  return flip.map((share, axis) => randomOf(state, `renderer.flip.${axis}`).less(share).select(float(-1), float(1)));
}

function buildDrawRecord(
  program: Program,
  flips: boolean,
  isLong: boolean,
  isShared: boolean,
  leftOut: readonly string[],
): DrawRecord {
  const leavesLooks = leftOut.length > 0;
  const { stack, layout } = program;
  const particle = presentNow(program, leftOut);
  const { position, tile, material } = particle;
  const { system } = stack.blueprint;
  const inputs = stack.inputsOf('renderer', layout.load(), particle.time)!;
  const recorded = renderModeOf(system).record(inputs, particle, isLong);
  const { axes, turn, mirror } = orientationOf(stack, particle, recorded);

  const extent = recorded.size;
  const size = extent
    .mul(mirror ?? 1)
    .mul(flips ? mirrorOf(inputs.flip, layout.load()) : 1)
    .mul(particle.unborn.select(float(0), float(1)));
  // The vertex stage applies the pivot whatever the signs of the size, so its mirror image is made up for here.
  const center = turn && mirror ? position.add(rotate(turn, inputs.pivot.mul(extent).mul(mirror.sub(1)))) : position;
  const roll = recorded.roll ?? float(0);
  const shading = {
    tile: tile && vec3(tile.column, tile.row, tile.fraction),
    ...partsOfLooks(material?.(looksOf(system.material)) ?? [], 6),
  };
  const record = listing<string>('draw', {
    ...(isShared
      ? { roll: packed('degrees', turn ? float(0) : roll), center }
      : leavesLooks
        ? { center, rollAndLife: packed('shares', vertexLooks.code.rollAndLife(roll, particle.time.life)) }
        : { center, roll: turn ? undefined : roll }),
    size: turn ? size : size.xy,
    tint: packed('shares', particle.color),
    turn,
    ...recorded.parts,
    ...shading,
  });
  return { ...(isShared ? inCells(record) : record), axes, isShared, leavesLooks, shadingParts: Object.keys(shading) };
}

const recordsOf = memoized<Program, Record<string, DrawRecord>>(() => ({}));

function recordFor(program: Program, system: System, isShared: boolean, leftOut: string[]): DrawRecord {
  // Flipping counts as a mode, since its hashes would double the time that a plain billboard takes.
  const { flip } = system.renderer;
  const flips = flip[0] + flip[1] + flip[2] > 0;
  const isLong = !!renderModeOf(system).hasLongRecord?.(system.renderer);
  return (recordsOf(program)[`${+flips}${+isLong}${+isShared}${leftOut}`] ??= buildDrawRecord(
    program,
    flips,
    isLong,
    isShared,
    leftOut,
  ));
}

/** For a draw of many systems. */
export function sharedRecordOf(program: Program, system: System): DrawRecord {
  return recordFor(program, system, true, []);
}

/** For a draw of its own. With `leavesLooks`, a quad that only rolls leaves what it can to the vertex stage. */
export function ownRecordOf(program: Program, system: System, leavesLooks: boolean): DrawRecord {
  const { isQuad, followsMotion } = renderModeOf(system);
  const onlyRolls =
    isQuad && !followsMotion && sharedRecordOf(program, system).parts.every(({ name }) => name !== 'turn');
  const tables = onlyRolls && leavesLooks ? Object.entries(vertexLooks.code.lookTablesOf(system)) : [];
  return recordFor(
    program,
    system,
    false,
    tables.flatMap(([name, table]) => (table ? name : [])),
  );
}
