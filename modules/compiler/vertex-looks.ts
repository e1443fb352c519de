/** A large system on the CPU leaves its colour and size over life to the vertex stage, which reads them from tables. */
import { fract } from '../../shaders/language/math';
import { type Float, int, type IntLike } from '../../shaders/language/scalars';
import type { Table } from '../../shaders/language/shader/inputs';
import { broadcast, vec2, type Vec2, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { Vertex } from '../../shaders/particle/shading';
import { memoized } from '../base/memoized';
import { least } from '../fields/curve-range';
import { curvePieces } from '../fields/curves';
import { gradientPieces } from '../fields/gradients';
import type { Piecewise } from '../fields/piecewise';
import type { System } from '../format/effect';
import type { LookContext, Module } from '../stack/module';
import { stack } from '../stack/stack';
import { colorIn, curveIn, type Pieces } from './tables';

/** By the name of their module. */
export interface LookTables<T = Float32Array> {
  readonly colorOverLifetime?: T;
  readonly sizeOverLifetime?: T;
}

/** Every table has room for this many, so that a further key needs no other shader. */
const mostPieces = 16;
/** In rows of four floats: the count of further pieces and the end, and then two for each piece. */
const tableRows = 1 + 2 * mostPieces;

function tableOf(functions: readonly Piecewise[], factor = 1): Float32Array | undefined {
  if (functions.some(({ pieces }) => pieces.length > mostPieces)) return undefined;
  const table = new Float32Array(4 * tableRows * functions.length);
  functions.forEach(({ pieces, end }, i) => {
    const at = 4 * tableRows * i;
    table.set([pieces.length - 1, end], at);
    pieces.forEach(({ start, channels }, piece) =>
      table.set([start, ...channels.flat().map((term) => term * factor)], at + 4 + 8 * piece),
    );
  });
  return table;
}

function piecesIn(table: Table, first: number): Pieces {
  const { x: further, y: end } = table(first);
  const at = (index: IntLike, after: number): ((word: number) => Float) => {
    const rows = [1, 2].map((row) =>
      table(
        int(index)
          .mul(2)
          .add(first + 2 * after + row),
      ),
    );
    return (word) => rows[word >> 2].parts[word & 3];
  };
  return { further: further.toInt(), end, at };
}

const colorTableOf = memoized(({ enabled, color }: System['colorOverLifetime']) =>
  enabled && 'gradient' in color ? tableOf(Object.values(gradientPieces(color.gradient))) : undefined,
);

/** The kernel clamps the size at 0 before this factor, which is the same unless both are negative. */
const sizeTableOf = memoized(({ enabled, separateAxes, size }: System['sizeOverLifetime']) => {
  if (!enabled || separateAxes || typeof size === 'number' || !('curve' in size) || least(size) < -1e-6) return;
  const wraps = [size.preWrapMode, size.postWrapMode].some((mode = 'clamp') => mode !== 'clamp');
  return wraps ? undefined : tableOf([curvePieces(size.curve)], size.multiplier);
});

/** Those that are the same for every particle. */
export function lookTablesOf({ colorOverLifetime, sizeOverLifetime }: System): LookTables {
  return { colorOverLifetime: colorTableOf(colorOverLifetime), sizeOverLifetime: sizeTableOf(sizeOverLifetime) };
}

/** Two shares, which take the word of the roll. */
export const rollAndLife = (degrees: Float, life: Float): Vec2 => vec2(fract(degrees.mul(1 / 360)), life);

/** The parts as a kernel that ran those modules would have given them. */
export function withLooks(parts: Vertex['parts'], tables: LookTables<Table>): Vertex['parts'] {
  const { x: turns, y: life } = parts.rollAndLife;
  const look = { size: parts.size.xyz, color: parts.tint };
  const run = (name: keyof LookTables, field: string, at: (table: Table) => Float | Vec4): void => {
    const table = tables[name];
    const sample = (): Float | Vec4 => at(table!);
    if (table)
      (stack[name] as Module).look!(
        { [field]: { at: sample, overLife: sample } } as never,
        { look, life } as LookContext,
      );
  };
  run('colorOverLifetime', 'color', (table) => colorIn(piecesIn(table, 0), piecesIn(table, tableRows), life));
  run('sizeOverLifetime', 'size', (table) => curveIn(piecesIn(table, 0), life).max(0));
  return {
    ...parts,
    roll: vec4(broadcast(turns.mul(360)), 0),
    size: vec4(look.size, 0),
    tint: look.color.max(0).min(1),
  };
}
