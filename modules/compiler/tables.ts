/** Curves and gradients inside a kernel, read from the tables that `ParameterBlock.writeTable` lays out. */
import { keyTolerance, shortestPiece } from '../fields/piecewise';
import type { CurveOptions, WrapMode } from '../fields/values';
import { type Address, repeat } from '../../shaders/language/kernel';
import { fract, pingPong, polynomial } from '../../shaders/language/math';
import { type Expression, type Float, float } from '../../shaders/language/scalars';
import { broadcast, vec4, type Vec4 } from '../../shaders/language/vectors';
import { tableWords } from './parameter-block';
import { settings } from '../stack/slots';

function evaluate<T extends Expression<T>>(table: Address, time: Float, shape: T, terms: number): T {
  const pieceWords = 1 + shape.nodes().length * terms;
  const first = settings.plus(table.int(0));
  const t = time.min(table.float(2));
  const valueIn = (piece: Address): T => {
    const u = t.sub(piece.float()).max(0);
    const coefficients = (channel: number): Float[] =>
      Array.from({ length: terms }, (_, power) => piece.float(1 + channel * terms + power));
    return shape.withNodes(shape.nodes().map((_, channel) => polynomial(u, coefficients(channel)).node));
  };
  return repeat(table.int(1), valueIn(first), (value, index) => {
    const piece = first.plus(index.mul(pieceWords)).plus(pieceWords);
    return t.sub(piece.float()).atLeast(-keyTolerance).select(valueIn(piece), value);
  });
}

export function curveAt(table: Address, time: Float, { preWrapMode, postWrapMode }: CurveOptions): Float {
  const start = settings.plus(table.int(0)).float();
  const span = table.float(2).sub(start).max(shortestPiece);
  const wrapped = (mode: WrapMode = 'clamp'): Float => {
    if (mode === 'clamp') return time;
    return (mode === 'loop' ? fract : pingPong)(time.sub(start).div(span)).mul(span).add(start);
  };
  const late = time.greater(table.float(2)).select(wrapped(postWrapMode), time);
  return evaluate(table, time.less(start).select(wrapped(preWrapMode), late), float(0), 4);
}

/** A gradient is a table of colours and then one of alphas. */
export function gradientAt(tables: Address, time: Float): Vec4 {
  return vec4(evaluate(tables, time, broadcast(0), 2), evaluate(tables.plus(tableWords), time, float(0), 2));
}
