/** With no post-process, particles run Babylon's own image processing, as its materials do. */
import { ImageProcessingConfigurationDefines } from '@babylonjs/core/Materials/imageProcessingConfiguration.defines.js';
import {
  PrepareSamplersForImageProcessing,
  PrepareUniformsForImageProcessing,
} from '@babylonjs/core/Materials/imageProcessingConfiguration.functions.js';
import type { IShaderMaterialOptions } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';

export const processingCode = ['helperFunctions', 'imageProcessingDeclaration', 'imageProcessingFunctions']
  .map((name) => `#include<${name}>\n`)
  .join('');

const watched = memoized(({ imageProcessingConfiguration: settings }: Scene) => {
  const state = { defines: '' };
  const update = (): void => {
    const defines = new ImageProcessingConfigurationDefines();
    settings.prepareDefines(defines);
    state.defines = defines.IMAGEPROCESSING ? defines.toString() : '';
  };
  settings.onUpdateParameters.add(update);
  update();
  return state;
});

/** Lines of `#define`, and none if the scene leaves its colours alone. */
export function processingDefinesOf(scene: Scene): string {
  return watched(scene).defines;
}

/** Tells a material what `processingCode` declares under these defines. */
export function addProcessing(options: IShaderMaterialOptions, lines: string): void {
  const defines = new ImageProcessingConfigurationDefines();
  for (const line of lines.trim().split('\n')) {
    defines[line.split(' ')[1]] = true;
    options.defines.push(line);
  }
  PrepareUniformsForImageProcessing(options.uniforms, defines);
  PrepareSamplersForImageProcessing(options.samplers, defines);
}
