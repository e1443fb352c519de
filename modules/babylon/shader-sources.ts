import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';

/** Sources by their path from `shaders/`, such as `./srgb.wgsl`. */
type Files = Record<string, string>;

const loaded: Files = {};

/** A WebGPU engine that met GLSL would fetch a compiler from the network. */
export function languageOf(engine: AbstractEngine): ShaderLanguage {
  return engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;
}

/** Call it before an engine draws particles. A game downloads only its own engine's language. */
export async function loadShaders(engine: AbstractEngine): Promise<void> {
  Object.assign(loaded, (await (engine.isWebGPU ? import('./shaders/wgsl') : import('./shaders/glsl'))).default);
}

/** Joins chunks, named by their path under `shaders/`, in the engine's own language. */
export function joinChunks(engine: AbstractEngine, chunks: Iterable<string>, files = loaded): string {
  const paths = [...chunks].map((chunk) => `./${chunk}.${engine.isWebGPU ? 'wgsl' : 'glsl'}`);
  const absent = paths.find((path) => !(path in files));
  if (absent) throw new Error(`The shader ${absent} is not loaded: await loadShaders(engine) first.`);
  return paths.map((path) => files[path]).join('\n');
}
