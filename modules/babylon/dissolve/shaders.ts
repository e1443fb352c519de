/** The dissolve's formulas as pieces for the hooks in Babylon's own shaders. */
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { Variable } from '../../../shaders/language/graph';
import { native, read, type Value } from '../../../shaders/language/shader/inputs';
import { rasterised, writeVaryings } from '../../../shaders/language/shader/stages';
import { ShaderWriter } from '../../../shaders/language/shader/writer';
import { vec4, type Vec3 } from '../../../shaders/language/vectors';
import { cutMesh, paintMesh } from '../../../shaders/particle/dissolve/mesh';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { syntax as glsl } from '../shaders/glsl';
import { syntax as wgsl } from '../shaders/wgsl';

export interface DissolveCode {
  readonly vertexDefinitions: string;
  /** Once `worldPos` is set. */
  readonly move: string;
  readonly fragmentDefinitions: string;
  readonly cut: string;
  /** Once the material has its colour. */
  readonly paint: string;
}

/** Shadow, depth, glow and outline passes only cut. */
export type Host = 'pbr' | 'standard' | 'cutOnly';

const foreign = (name: string, size = 4): Variable => ({ kind: 'foreign', name, size });
const timeHere: Variable = { kind: 'global', name: 'dissolveTime', size: 1 };

function emit(isWgsl: boolean, host: Host, hasImage: boolean): DissolveCode {
  const emitter = new Emitter(isWgsl ? wgsl : glsl);
  const { vertex, fragment } = emitter.syntax;
  const [move, cut, paint] = [vertex, fragment, fragment].map((dialect) => new ShaderWriter(dialect));
  const varyings = new Map<string, Value>();
  const { time, offset } = cutMesh(rasterised(cut, varyings, 'vDissolve'), hasImage);
  const moved = read(foreign('worldPos')).add(vec4(offset, 0));
  writeVaryings(move, cut, varyings);
  move.write(foreign('worldPos'), moved);
  if (host !== 'cutOnly') {
    move.write(foreign(vertex.refer({ kind: 'varying', name: 'vPositionW', size: 3 })), moved.xyz);
    cut.write(timeHere, time);
    // The standard material works in gamma space.
    const converter = (name: string) => (color: Vec3) =>
      color.withNodes(native(isWgsl ? `${name}Vec3` : name, 3, [color.max(0)]));
    const conversions = host === 'standard' ? [converter('toLinearSpace'), converter('toGammaSpace')] : [];
    const color = foreign(host === 'standard' ? 'color' : 'finalColor');
    paint.write(color, vec4(paintMesh(read(color).xyz, read(timeHere).x, ...conversions), read(color).w));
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

const emitted: Record<string, DissolveCode> = {};

/** The language is the material's, which on WebGPU a game may have forced to GLSL. */
export function dissolveCode(language: ShaderLanguage, host: Host, hasImage: boolean): DissolveCode {
  return (emitted[`${language} ${host} ${hasImage}`] ??= emit(language === ShaderLanguage.WGSL, host, hasImage));
}

/** For one of Babylon's shaders that take no plugins. */
export function withCut(
  vertex: string,
  fragment: string,
  language: ShaderLanguage,
  hasImage: boolean,
): { vertexSource: string; fragmentSource: string } {
  const code = dissolveCode(language, 'cutOnly', hasImage);
  return {
    vertexSource: vertex
      .replace('#define CUSTOM_VERTEX_DEFINITIONS', code.vertexDefinitions)
      .replace(/worldPos[^;]*=[^;]*finalWorld[^;]*;/, `$&\n${code.move}`),
    fragmentSource: fragment
      .replace('#include<clipPlaneFragmentDeclaration>', `$&\n${code.fragmentDefinitions}`)
      .replace('#include<clipPlaneFragment>', `$&\n${code.cut}`),
  };
}
