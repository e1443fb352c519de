/** What only a shader can read. */
import { makeNode, type Node, type ScalarType, type Variable } from '../graph';
import { Bool, type Expression, Float, float, type FloatLike, Int, int, type IntLike } from '../scalars';
import { type Mat4, type Vec2, Vec4 } from '../vectors';

export interface Value {
  nodes(): Node[];
}

/** The result of an operation that the dialect has a name or a pattern for. */
export function native(
  name: string,
  size: number,
  values: Value[],
  variable?: Variable,
  type: ScalarType = 'float',
): Node[] {
  const args = values.map((value) => value.nodes());
  const operation = { name, args, size, variable };
  const inputs = args.flat();
  return [0, 1, 2, 3].slice(0, size).map((i) => makeNode('native', type, inputs, { native: [operation, i] }));
}

/** Components that it lacks are 0. */
export function vec4Of(nodes: readonly Node[]): Vec4 {
  return new Vec4([0, 1, 2, 3].map((i) => (nodes[i] ? new Float(nodes[i]) : float(0))));
}

export function read(variable: Variable): Vec4 {
  return vec4Of(native('variable', variable.size, [], variable));
}

export function attribute(name: string, size: number): Vec4 {
  return read({ kind: 'attribute', name, size });
}

/** A word of the instance's record, which comes in attributes of four. */
export function recordWord(word: number): Int {
  const variable = { kind: 'attribute', name: recordName(word >> 2), size: 4, type: 'int' } as const;
  return new Int(native('variable', 4, [], variable, 'int')[word & 3]);
}

export const recordName = (index: number): string => `record${index}`;

/** Along X and along Y. They are worked out where the value is, which keeps them out of any branch that came later. */
export function slopesOf<T extends Expression<T>>(value: T): [T, T] {
  const serial = Math.max(...value.nodes().map((node) => node.serial));
  const along = (axis: string): T =>
    value.withNodes(native(axis, value.nodes().length, [value]).map((node) => ({ ...node, serial })));
  return [along('slopeX'), along('slopeY')];
}

export function uniform(name: string): Vec4 {
  return read({ kind: 'uniform', name, size: 4 });
}

export type Table = (row: IntLike) => Vec4;

export function uniformTable(name: string, length: number): Table {
  return (row) => vec4Of(native('element', 4, [int(row)], { kind: 'uniform', name, size: 4, length }));
}

export function uniformMatrix(name: string): Mat4 {
  return [0, 1, 2, 3].map((column) => vec4Of(native('element', 4, [int(column)], { kind: 'matrix', name, size: 4 })));
}

function builtin(name: string, size: number, type?: ScalarType): Node[] {
  return native('variable', size, [], { kind: 'builtin', name, size }, type);
}

/** The centre of the fragment's pixel, from the bottom left. */
export const pixel = (): Vec2 => vec4Of(builtin('pixel', 2)).xy;
export const isFrontFace = (): Bool => new Bool(builtin('isFrontFace', 1, 'bool')[0]);
export const vertexIndex = (): Int => new Int(builtin('vertexIndex', 1, 'int')[0]);
/** In a vertex stage: the eye that it is for, from the left, and how many the draw serves. */
export const eyeOfEyes = (): Vec2 => vec4Of(builtin('eyeOfEyes', 2)).xy;

/** Points run from 0 to 1, and texels are counted, from the bottom left. `Fragment.sample` picks the mip level itself. */
export class Texture {
  constructor(readonly name: string) {}

  size(): Vec2 {
    return this.call('size', 2).xy;
  }
  load(texel: Vec2): Vec4 {
    return this.call('load', 4, texel);
  }
  sampleLevel(point: Vec2, level: FloatLike): Vec4 {
    return this.call('sampleLevel', 4, point, float(level));
  }
  /** The reds of the four texels around a point, in any order. */
  gather(point: Vec2): Vec4 {
    const size = this.size();
    const low = point.mul(size).sub(0.5).floor();
    return this.call('gather', 4, point, low.max(0), low.add(1).min(size.sub(1)));
  }
  call(operation: string, size: number, ...args: Value[]): Vec4 {
    return vec4Of(native(operation, size, args, { kind: 'texture', name: this.name, size: 4 }));
  }
}
