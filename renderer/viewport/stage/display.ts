/** The passes that take the scene's linear HDR light to the screen. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { languageOf } from '../../../modules/babylon/shader-sources';
import { stageShader } from './stage-shaders';
import type { ViewSettings } from '../../../modules/protocol/view-settings';

const bloomLevels = 6;
const bloomStrength = 0.245;

/** `scale` is the size of the pass's input, which is also what the pass before it writes to. */
export function addPass(camera: Camera, shader: string, scale: number, define?: string): PostProcess {
  const engine = camera.getEngine();
  const name = `kunai-${shader}`;
  ShaderStore.GetShadersStore(languageOf(engine))[`${name}FragmentShader`] = stageShader(
    engine,
    'srgb',
    `${shader}.fragment`,
  );
  return new PostProcess(name, name, {
    camera,
    size: scale,
    uniforms: ['reach', 'grading', 'legend'],
    samplers: ['finer', 'sceneColor', 'counts'],
    defines: define && `#define ${define}`,
    samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
    textureType: Constants.TEXTURETYPE_HALF_FLOAT,
    shaderLanguage: languageOf(engine),
  });
}

function addBlur(camera: Camera, level: number, define?: string): PostProcess {
  const pass = addPass(camera, 'bloom', 2 ** -level, define);
  const texels = define === 'ADD_FINER' ? 0.75 : 1;
  pass.onApplyObservable.add((effect) => effect.setFloat2('reach', texels / pass.width, texels / pass.height));
  return pass;
}

/** Encodes to sRGB and nothing else. */
export function addRawDisplay(camera: Camera): PostProcess[] {
  return [addPass(camera, 'display', 1)];
}

/** Bloom halves the bright light again and again, then sums the levels on the way back up. Tone mapping follows. */
export function addGradedDisplay(camera: Camera, view: () => ViewSettings): PostProcess[] {
  const levels = [...Array(bloomLevels).keys()];
  const down = levels.map((level) => addBlur(camera, level, level === 0 ? 'BRIGHT_ONLY' : undefined));
  const up = levels
    .slice(1)
    .toReversed()
    .map((level) => {
      const pass = addBlur(camera, level + 1, 'ADD_FINER');
      pass.onApplyObservable.add((effect) => effect.setTextureFromPostProcess('finer', down[level]));
      return pass;
    });
  const display = addPass(camera, 'display', 1 / 2, 'GRADED');
  display.onApplyObservable.add((effect) => {
    effect.setTextureFromPostProcess('sceneColor', down[0]);
    const { bloom, exposure, toneMapping } = view();
    effect.setFloat3('grading', bloom * bloomStrength, 2 ** exposure, Number(toneMapping === 'neutral'));
  });
  return [...down, ...up, display];
}
