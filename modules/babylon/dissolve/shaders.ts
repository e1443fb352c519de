import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';

const files = import.meta.glob<string>('../../../shaders/dissolve/**', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Chunks of `shaders/dissolve/`. The language is the material's, which on WebGPU a game may have forced to GLSL. */
export function dissolveChunks(language: ShaderLanguage, ...names: string[]): string {
  const extension = language === ShaderLanguage.WGSL ? 'wgsl' : 'glsl';
  return names.map((name) => files[`../../../shaders/dissolve/${name}.${extension}`]).join('\n');
}

export const cuttingChunks = ['noise', 'edge', 'surface.fragment'];
