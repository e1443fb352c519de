import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { Emitter } from './emitter';

const loaded: Partial<Record<ShaderLanguage, Emitter>> = {};

/** A WebGPU engine that met GLSL would fetch a compiler from the network. */
export function languageOf(engine: AbstractEngine): ShaderLanguage {
  return engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;
}

/** A game downloads only its own engine's language. */
export async function loadLanguage(engine: AbstractEngine): Promise<void> {
  const { syntax } = await (engine.isWebGPU ? import('./wgsl') : import('./glsl'));
  loaded[languageOf(engine)] ??= new Emitter(syntax);
}

export function emitterOf(engine: AbstractEngine): Emitter {
  const emitter = loaded[languageOf(engine)];
  if (!emitter) throw new Error('The shaders are not loaded: await loadShaders(engine) first.');
  return emitter;
}
