/** The dissolve's formulas as pieces for the hooks in Babylon's own shaders. */
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { native } from '../../../shaders/language/shader/inputs';
import type { Vec3 } from '../../../shaders/language/vectors';
import { type DissolveCode, dissolvePieces } from '../../../shaders/particle/dissolve/pieces';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { syntax as glsl } from '../shaders/glsl';
import { syntax as wgsl } from '../shaders/wgsl';

/** Shadow, depth, glow and outline passes only cut. */
export type Host = 'pbr' | 'standard' | 'cutOnly';

function emit(isWgsl: boolean, host: Host, hasImage: boolean): DissolveCode {
  const emitter = new Emitter(isWgsl ? wgsl : glsl);
  if (host === 'cutOnly') return dissolvePieces(emitter, hasImage, { point: 'worldPos' });
  const converter = (name: string) => (color: Vec3) =>
    color.withNodes(native(isWgsl ? `${name}Vec3` : name, 3, [color.max(0)]));
  return dissolvePieces(emitter, hasImage, {
    point: 'worldPos',
    pointCopy: emitter.syntax.vertex.refer({ kind: 'varying', name: 'vPositionW', size: 3 }),
    color: host === 'standard' ? 'color' : 'finalColor',
    // The standard material works in gamma space.
    conversions: host === 'standard' ? [converter('toLinearSpace'), converter('toGammaSpace')] : [],
  });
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
