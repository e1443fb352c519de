/** The passes that take the scene's linear HDR light to the screen. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import type { PictureFormula } from '../../../shaders/passes/screen';
import { bloomFormulas, bloomSteps } from '../../../shaders/passes/stage/bloom';
import { gradedDisplay, rawDisplay } from '../../../shaders/passes/stage/display';
import { type Grading, writeGrading } from '../../../shaders/passes/stage/grading';
import { createPostProcess } from './post-process';

/** `scale` is the size of the pass's input, which is also what the pass before it writes to. */
export function addPass(camera: Camera, name: string, formula: PictureFormula, scale = 1): PostProcess {
  const engine = camera.getEngine();
  // Given a ratio, Babylon would round a small view's last levels down to no pixels, which WebGPU refuses.
  const atLeastOne = {
    get width() {
      return Math.max(Math.floor(scale * engine.getRenderWidth(true)), 1);
    },
    get height() {
      return Math.max(Math.floor(scale * engine.getRenderHeight(true)), 1);
    },
  };
  const options = { camera, size: scale === 1 ? 1 : atLeastOne, textureType: Constants.TEXTURETYPE_HALF_FLOAT };
  return createPostProcess(`kunai-${name}`, formula, engine, options);
}

/** Encodes to sRGB and nothing else. */
export function addRawDisplay(camera: Camera): PostProcess[] {
  return [addPass(camera, 'rawDisplay', rawDisplay)];
}

/** Bloom, and then tone mapping. */
export function addGradedDisplay(camera: Camera, grading: () => Grading): PostProcess[] {
  const bloom: PostProcess[] = bloomSteps.map(({ name, level, texels, finer }) => {
    const pass = addPass(camera, name, bloomFormulas[name], 2 ** -level);
    pass.onApplyObservable.add((effect) => {
      effect.setFloat4('reach', texels / pass.width, texels / pass.height, 0, 0);
      if (finer) effect.setTextureFromPostProcess('finer', bloom[finer]);
    });
    return pass;
  });
  const display = addPass(camera, 'gradedDisplay', gradedDisplay, 1 / 2);
  const values = new Float32Array(4);
  display.onApplyObservable.add((effect) => {
    effect.setTextureFromPostProcess('sceneColor', bloom[0]);
    writeGrading(grading(), values);
    effect.setFloat4('grading', values[0], values[1], values[2], 0);
  });
  return [...bloom, display];
}
