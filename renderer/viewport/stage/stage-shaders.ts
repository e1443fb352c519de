import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { joinChunks } from '../../../modules/babylon/shader-sources';

const files = import.meta.glob<string>(['./srgb.*', './stage/*'], {
  base: '../../../shaders',
  query: '?raw',
  import: 'default',
  eager: true,
});

export function stageShader(engine: AbstractEngine, ...names: string[]): string {
  return joinChunks(
    engine,
    names.map((name) => (name === 'srgb' ? name : `stage/${name}`)),
    files,
  );
}
