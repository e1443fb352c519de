import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';

export function languageOf(engine: AbstractEngine): ShaderLanguage {
  return engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;
}

/**
 * Joins chunks, named by their path under `shaders/`, in the engine's own language. A WebGPU engine that met GLSL
 * would fetch a compiler from the network. `files` is the result of an `import.meta.glob`.
 */
export function joinChunks(files: Record<string, string>, engine: AbstractEngine, ...chunks: string[]): string {
  return chunks.map((chunk) => files[`../../shaders/${chunk}.${engine.isWebGPU ? 'wgsl' : 'glsl'}`]).join('\n');
}
