/** With no post-process, particles run Babylon's own image processing, as its materials do. */
import type { ImageProcessingConfigurationDefines } from '@babylonjs/core/Materials/imageProcessingConfiguration.defines.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import type { IShaderMaterialOptions } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';

export const processingCode = ['helperFunctions', 'imageProcessingDeclaration', 'imageProcessingFunctions']
  .map((name) => `#include<${name}>\n`)
  .join('');

/** Babylon's script-tag build lacks the class itself. */
const noDefines = (): ImageProcessingConfigurationDefines =>
  new MaterialDefines() as ImageProcessingConfigurationDefines;

const watched = memoized(({ imageProcessingConfiguration: settings }: Scene) => {
  const state = { defines: '' };
  const update = (): void => {
    const defines = noDefines();
    settings.prepareDefines(defines);
    defines.rebuild();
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
  const defines = noDefines();
  for (const line of lines.trim().split('\n')) {
    defines[line.split(' ')[1]] = true;
    options.defines.push(line);
  }
  ImageProcessingConfiguration.PrepareUniforms(options.uniforms, defines);
  ImageProcessingConfiguration.PrepareSamplers(options.samplers, defines);
}
