/** Turns the particle shaders, which are written for Babylon's vertex and fragment stages, into one compute shader. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { _IProcessingOptions } from '@babylonjs/core/Engines/Processors/shaderProcessingOptions.js';
import { PreProcess } from '@babylonjs/core/Engines/Processors/shaderProcessor.js';
import splat from '../../../shaders/compute/splat.wgsl?raw';
import { groupSize, header } from '../../../shaders/language/wgsl/calling';
import type { RecordAttribute } from '../../compiler/draw-style';
import { passShader } from '../passes/screen-quad';
import { lightUnits } from './splat-light';

export interface SplatSource {
  readonly code: string;
  /** Where each uniform starts, in floats. */
  readonly uniforms: ReadonlyMap<string, number>;
  readonly uniformFloats: number;
  /** The binding of each texture in group 0. Its sampler, if it has one, comes just before. */
  readonly textures: ReadonlyMap<string, { readonly binding: number; readonly isSampled: boolean }>;
}

type Declarations = Map<string, string>;

function withDefines(source: string, defines: readonly string[], engine: AbstractEngine): string {
  const options = { defines: defines.map((name) => `#define ${name}`), includesShadersStore: {}, processor: null };
  let code = '';
  PreProcess(source, options as _IProcessingOptions, (processed) => (code = processed), engine);
  return code;
}

function floatsIn(type: string): number {
  return 4 * Number(/^array.*?(\d+)>$/.exec(type)?.[1] ?? (type === 'mat4x4f' ? 4 : 1));
}

function structOf(name: string, members: Declarations, attribute = ''): string {
  return `struct ${name} { ${[...members].map(([member, type]) => `${attribute} ${member}: ${type}`).join(', ')} }`;
}

function loadOf({ kind, word, size, packed }: RecordAttribute): string {
  const words = Array.from({ length: packed ? size / 2 : size }, (_, i) => `records[start + ${word + i}u]`);
  const parts = words.map((bits) => `${packed ? 'unpack2x16unorm' : 'bitcast<f32>'}(${bits})`);
  return `vertexInputs.${kind} = vec${size}f(${parts.join(', ')});`;
}

export function splatSource(
  stages: string,
  defines: readonly string[],
  record: { readonly words: number; readonly attributes: readonly RecordAttribute[] },
  engine: AbstractEngine,
): SplatSource {
  const declared: Record<string, Declarations> = { uniform: new Map(), attribute: new Map(), varying: new Map() };
  const textures = new Map<string, { binding: number; isSampled: boolean }>();
  const body = withDefines([stages, passShader(engine, 'depth-buffer'), splat].join('\n'), defines, engine)
    .replace(
      /^(uniform|attribute|varying) (\w+): ?(.+);/gm,
      (_, kind, name, type) => (declared[kind].set(name, type), ''),
    )
    .replace(/^var (\w+?)(Sampler)?: ?(?=texture_|sampler)/gm, (declaration, name: string, isSampler) => {
      const { binding } = textures.get(name) ?? { binding: 2 * textures.size + 2 };
      textures.set(name, { binding, isSampled: !!isSampler });
      return `@group(0) @binding(${isSampler ? binding - 1 : binding}) ${declaration}`;
    })
    .replace(/@(vertex|fragment)\s+fn main[^{]*/g, 'fn $1Stage() ')
    .replaceAll('discard;', 'isDiscarded = true;');

  const constants = {
    GROUP_SIZE: `${groupSize}u`,
    HEADER_WORDS: `${header.words}u`,
    COUNT_WORD: `${header.count}u`,
    RECORD_WORDS: `${record.words}u`,
    LIGHT_UNITS: lightUnits.toFixed(1),
  };
  const code = [
    ...Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`),
    structOf('Uniforms', declared.uniform, '@align(16)'),
    structOf('VertexInputs', declared.attribute),
    structOf('Varyings', declared.varying.set('position', 'vec4f')),
    'struct FragmentOutputs { color: vec4f }',
    '@group(0) @binding(0) var<uniform> uniforms: Uniforms;',
    'var<private> vertexInputs: VertexInputs;',
    'var<private> vertexOutputs: Varyings;',
    'var<private> fragmentInputs: Varyings;',
    'var<private> fragmentOutputs: FragmentOutputs;',
    `fn loadRecord(start: u32) { ${record.attributes.map(loadOf).join(' ')} }`,
    body,
  ].join('\n');

  let uniformFloats = 0;
  const take = (floats: number): number => (uniformFloats += floats) - floats;
  const uniforms = new Map([...declared.uniform].map(([name, type]) => [name, take(floatsIn(type))]));
  return { code, uniforms, uniformFloats, textures };
}
