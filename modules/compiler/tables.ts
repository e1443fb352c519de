/** Curves and gradients as expressions. A kernel reads them from the tables that `ParameterBlock.writeTable` lays out. */
import { keyTolerance, shortestPiece } from '../fields/piecewise';
import type { CurveOptions, WrapMode } from '../fields/values';
import { type Address, repeat } from '../../shaders/language/kernel';
import { fract, pingPong, polynomial } from '../../shaders/language/math';
import { type Expression, type Float, float, type Int, int } from '../../shaders/language/scalars';
import { broadcast, vec4, type Vec4 } from '../../shaders/language/vectors';
import { tableWords } from './parameter-block';
import { settings } from '../stack/slots';

export interface Pieces {
  /** How many follow the first. */
  readonly further: Int;
  readonly end: Float;
  /** The words of the piece at `index + after`: its start, and then each channel's coefficients. */
  at(index: Int, after: number): (word: number) => Float;
}

function piecesAt(table: Address, words: number, block = settings): Pieces {
  const first = block.plus(table.int(0));
  return {
    further: table.int(1),
    end: table.float(2),
    at(index, after) {
      const piece = first.plus(index.mul(words)).plus(after * words);
      return (word) => piece.float(word);
    },
  };
}

function evaluate<T extends Expression<T>>({ further, end, at }: Pieces, time: Float, shape: T, terms: number): T {
  const t = time.min(end);
  const valueIn = (piece: (word: number) => Float): T => {
    const u = t.sub(piece(0)).max(0);
    const coefficients = (channel: number): Float[] =>
      Array.from({ length: terms }, (_, power) => piece(1 + channel * terms + power));
    return shape.withNodes(shape.nodes().map((_, channel) => polynomial(u, coefficients(channel)).node));
  };
  return repeat(further, valueIn(at(int(0), 0)), (value, index) => {
    const piece = at(index, 1);
    return t.sub(piece(0)).atLeast(-keyTolerance).select(valueIn(piece), value);
  });
}

export function curveIn(pieces: Pieces, time: Float): Float {
  return evaluate(pieces, time, float(0), 4);
}

export function colorIn(colors: Pieces, alphas: Pieces, time: Float): Vec4 {
  return vec4(evaluate(colors, time, broadcast(0), 2), evaluate(alphas, time, float(0), 2));
}

export function curveAt(table: Address, time: Float, { preWrapMode, postWrapMode }: CurveOptions): Float {
  const pieces = piecesAt(table, 5);
  const start = pieces.at(int(0), 0)(0);
  const span = pieces.end.sub(start).max(shortestPiece);
  const wrapped = (mode: WrapMode = 'clamp'): Float => {
    if (mode === 'clamp') return time;
    return (mode === 'loop' ? fract : pingPong)(time.sub(start).div(span)).mul(span).add(start);
  };
  const late = time.greater(pieces.end).select(wrapped(postWrapMode), time);
  return curveIn(pieces, time.less(start).select(wrapped(preWrapMode), late));
}

/** A gradient is a table of colours and then one of alphas. Their pieces lie in `block`. */
export function gradientAt(tables: Address, time: Float, block = settings): Vec4 {
  return colorIn(piecesAt(tables, 7, block), piecesAt(tables.plus(tableWords), 3, block), time);
}
