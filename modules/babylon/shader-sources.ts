import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { Emitter } from './shaders/emitter';

const loaded: Partial<Record<ShaderLanguage, Emitter>> = {};

/** A WebGPU engine that met GLSL would fetch a compiler from the network. */
export function languageOf(engine: AbstractEngine): ShaderLanguage {
  return engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;
}

/** Call it before an engine draws particles. A game downloads only its own engine's language. */
export async function loadShaders(engine: AbstractEngine): Promise<void> {
  loaded[languageOf(engine)] = (await (engine.isWebGPU ? import('./shaders/wgsl') : import('./shaders/glsl'))).default;
}

export function emitterOf(engine: AbstractEngine): Emitter {
  const emitter = loaded[languageOf(engine)];
  if (!emitter) throw new Error('The shaders are not loaded: await loadShaders(engine) first.');
  return emitter;
}
