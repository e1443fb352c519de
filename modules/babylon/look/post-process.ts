import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { PostProcess, type PostProcessOptions } from '@babylonjs/core/PostProcesses/postProcess.js';
import { read, Texture } from '../../../shaders/language/shader/inputs';
import { overScreen, type PictureFormula } from '../../../shaders/passes/screen';
import { memoized } from '../../base/memoized';
import { emitterOf, languageOf } from '../shaders/language';
import type { Emitter } from '../../../shaders/language/shader/emitter';

/** Babylon has a vertex stage of its own for these, and names the picture and the point. */
const programOf = memoized((emitter: Emitter) =>
  memoized((formula: PictureFormula) => {
    const point = read({ kind: 'varying', name: 'vUV', size: 2 }).xy;
    return emitter.program(overScreen((_, fragment) => formula(new Texture('textureSampler'), point, fragment)));
  }),
);

/** Each formula needs a name of its own. */
export function createPostProcess(
  name: string,
  formula: PictureFormula,
  engine: AbstractEngine,
  options: PostProcessOptions,
): PostProcess {
  const { fragmentSource, uniforms, samplers } = programOf(emitterOf(engine))(formula);
  const shaderLanguage = languageOf(engine);
  ShaderStore.GetShadersStore(shaderLanguage)[`${name}FragmentShader`] = fragmentSource;
  return new PostProcess(name, name, {
    engine,
    uniforms: [...uniforms],
    // Babylon adds the picture's itself.
    samplers: samplers.filter((sampler) => sampler !== 'textureSampler'),
    samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
    shaderLanguage,
    ...options,
  });
}
