/** The dissolve's formulas as pieces for the hooks in an engine's own shaders. */
import type { Variable } from '../../language/graph';
import type { Emitter } from '../../language/shader/emitter';
import { read, type Value } from '../../language/shader/inputs';
import { rasterised, writeVaryings } from '../../language/shader/stages';
import { ShaderWriter } from '../../language/shader/writer';
import { vec4, type Vec3 } from '../../language/vectors';
import { cutMesh, paintMesh } from './mesh';

export interface DissolveCode {
  readonly vertexDefinitions: string;
  /** Once the vertex has its place in the world. */
  readonly move: string;
  readonly fragmentDefinitions: string;
  readonly cut: string;
  /** Once the material has its colour. */
  readonly paint: string;
}

/** The names of the shader's own variables. */
interface Host {
  /** Of four floats, in the world, and a copy of three that has to follow it. */
  readonly point: string;
  readonly pointCopy?: string;
  /** With none, it only cuts. */
  readonly color?: string;
  /** To linear light and back, for a shader that works in gamma space. */
  readonly conversions?: readonly ((color: Vec3) => Vec3)[];
}

const foreign = (name: string): Variable => ({ kind: 'foreign', name, size: 4 });
const timeHere: Variable = { kind: 'global', name: 'dissolveTime', size: 1 };

export function dissolvePieces(
  emitter: Emitter,
  hasImage: boolean,
  { point, pointCopy, color, conversions = [] }: Host,
): DissolveCode {
  const { vertex, fragment } = emitter.syntax;
  const [move, cut, paint] = [vertex, fragment, fragment].map((dialect) => new ShaderWriter(dialect));
  const varyings = new Map<string, Value>();
  const { time, offset } = cutMesh(rasterised(cut, varyings, 'vDissolve'), hasImage);
  const moved = read(foreign(point)).add(vec4(offset, 0));
  writeVaryings(move, cut, varyings);
  move.write(foreign(point), moved);
  if (pointCopy) move.write(foreign(pointCopy), moved.xyz);
  if (color) {
    const lit = read(foreign(color));
    cut.write(timeHere, time);
    paint.write(foreign(color), vec4(paintMesh(lit.xyz, read(timeHere).x, ...conversions), lit.w));
  }
  const block = ({ code }: ShaderWriter): string => `{\n${code}\n}`;
  return {
    vertexDefinitions: emitter.declarations(move),
    move: block(move),
    fragmentDefinitions: emitter.declarations(cut, paint),
    cut: block(cut),
    paint: block(paint),
  };
}
