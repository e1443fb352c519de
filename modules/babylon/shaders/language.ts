import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { deviceOf } from '../internals';
import { Emitter } from '../../../shaders/language/shader/emitter';

const loaded: Record<string, Emitter> = {};

/** A WebGPU engine that met GLSL would fetch a compiler from the network. */
export function languageOf(engine: AbstractEngine): ShaderLanguage {
  return engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;
}

/** WebGPU's compatibility mode refuses those that Babylon declares. A browser that lacks the mode lacks the limit too. */
function hasFlatVaryings(engine: AbstractEngine): boolean {
  const device = deviceOf(engine);
  return (
    !device || device.features.has('core-features-and-limits') || !('maxStorageBuffersInVertexStage' in device.limits)
  );
}

const kindOf = (engine: AbstractEngine): string => `${languageOf(engine)} ${hasFlatVaryings(engine)}`;

/** A game downloads only its own engine's language. */
export async function loadLanguage(engine: AbstractEngine): Promise<void> {
  const { syntax } = await (engine.isWebGPU ? import('./wgsl') : import('./glsl'));
  loaded[kindOf(engine)] ??= new Emitter(syntax, hasFlatVaryings(engine));
}

export function emitterOf(engine: AbstractEngine): Emitter {
  const emitter = loaded[kindOf(engine)];
  if (!emitter) throw new Error('The shaders are not loaded: await loadShaders(engine) first.');
  return emitter;
}
