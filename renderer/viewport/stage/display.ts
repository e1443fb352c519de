/** The passes that take the scene's linear HDR light to the screen. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { createPostProcess } from './post-process';
import { blur, blurAndAddFiner, blurBright } from '../../../shaders/passes/stage/bloom';
import { gradedDisplay, heatMap, rawDisplay } from '../../../shaders/passes/stage/display';
import type { ViewSettings } from '../../../modules/protocol/view-settings';

const bloomLevels = 6;
const bloomStrength = 0.245;

const formulas = { blur, blurBright, blurAndAddFiner, rawDisplay, gradedDisplay, heatMap };

/** `scale` is the size of the pass's input, which is also what the pass before it writes to. */
export function addPass(camera: Camera, name: keyof typeof formulas, scale: number): PostProcess {
  const options = { camera, size: scale, textureType: Constants.TEXTURETYPE_HALF_FLOAT };
  return createPostProcess(`kunai-${name}`, formulas[name], camera.getEngine(), options);
}

function addBlur(camera: Camera, level: number, name: keyof typeof formulas): PostProcess {
  const pass = addPass(camera, name, 2 ** -level);
  const texels = name === 'blurAndAddFiner' ? 0.75 : 1;
  pass.onApplyObservable.add((effect) => effect.setFloat4('reach', texels / pass.width, texels / pass.height, 0, 0));
  return pass;
}

/** Encodes to sRGB and nothing else. */
export function addRawDisplay(camera: Camera): PostProcess[] {
  return [addPass(camera, 'rawDisplay', 1)];
}

/** Bloom halves the bright light again and again, then sums the levels on the way back up. Tone mapping follows. */
export function addGradedDisplay(camera: Camera, view: () => ViewSettings): PostProcess[] {
  const levels = [...Array(bloomLevels).keys()];
  const down = levels.map((level) => addBlur(camera, level, level === 0 ? 'blurBright' : 'blur'));
  const up = levels
    .slice(1)
    .toReversed()
    .map((level) => {
      const pass = addBlur(camera, level + 1, 'blurAndAddFiner');
      pass.onApplyObservable.add((effect) => effect.setTextureFromPostProcess('finer', down[level]));
      return pass;
    });
  const display = addPass(camera, 'gradedDisplay', 1 / 2);
  display.onApplyObservable.add((effect) => {
    effect.setTextureFromPostProcess('sceneColor', down[0]);
    const { bloom, exposure, toneMapping } = view();
    effect.setFloat4('grading', bloom * bloomStrength, 2 ** exposure, Number(toneMapping === 'neutral'), 0);
  });
  return [...down, ...up, display];
}
