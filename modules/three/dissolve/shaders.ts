/** Puts the dissolve's formulas into the shaders of three's own materials. */
import type { WebGLProgramParametersWithUniforms as Shader } from 'three';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { declareInGlsl, glsl } from '../../../shaders/language/shader/glsl';
import { type DissolveCode, dissolvePieces } from '../../../shaders/particle/dissolve/pieces';

const emitter = new Emitter({ vertex: glsl, fragment: glsl, firstLine: '', mains: ['', ''], declare: declareInGlsl });
const emitted: DissolveCode[] = [];

/** Shadows only cut. */
export function addDissolve(shader: Shader, paints: boolean, hasImage: boolean): void {
  const code = (emitted[2 * +paints + +hasImage] ??= dissolvePieces(emitter, hasImage, {
    point: 'dissolveMove',
    color: paints ? 'gl_FragColor' : undefined,
  }));
  const move = `vec4 dissolveMove=vec4(0);\n${code.move}\ntransformed+=inverse(mat3(modelMatrix))*dissolveMove.xyz;\n$&`;
  shader.vertexShader = shader.vertexShader
    .replace('void main()', `${code.vertexDefinitions}\n$&`)
    .replace('#include <project_vertex>', move);
  shader.fragmentShader = shader.fragmentShader
    .replace('void main()', `${code.fragmentDefinitions}\n$&`)
    .replace('#include <clipping_planes_fragment>', `$&\n${code.cut}`)
    .replace('#include <opaque_fragment>', `$&\n${code.paint}`);
}
