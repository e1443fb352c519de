/** Babylon has no alpha mode for source × picture + picture × source, so a draw changes the factors of its multiply mode. */
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.alpha.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';

const [zero, one, sourceColor, pictureColor] = [0, 1, 0x300, 0x306];

export function doubleTheMultiply(engine: AbstractEngine, isDoubled: boolean): void {
  engine.alphaState.setAlphaBlendFunctionParameters(pictureColor, isDoubled ? sourceColor : zero, one, one);
  // On WebGPU, this hands the factors on to the pipeline.
  engine.setAlphaEquation(engine.getAlphaEquation());
}
