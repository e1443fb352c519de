/** Compute shaders that shade, in WGSL. Unlike a kernel, one may write anywhere, and rounds as its GPU does. */
import type { Variable } from '../graph';
import { Int } from '../scalars';
import { groupSize } from '../wgsl/calling';
import { native } from './inputs';
import { resourceTypes, wgsl } from './wgsl';
import { ShaderWriter } from './writer';

export const threadIndex = (): Int => new Int(native('thread', 1, [], undefined, 'int')[0]);

/** A buffer of integers, which is either only read or only changed by atomics. */
export class Storage {
  private readonly variable: Variable;

  constructor(name: string, isAtomic = false) {
    this.variable = { kind: isAtomic ? 'atomics' : 'storage', name, size: 1 };
  }

  load(at: Int): Int {
    return new Int(native('element', 1, [at], this.variable, 'int')[0]);
  }
  store(writer: ShaderWriter, at: Int, value: Int): void {
    writer.run('atomicStore', [at, value], this.variable);
  }
  or(writer: ShaderWriter, at: Int, bits: Int): void {
    writer.run('atomicOr', [at, bits], this.variable);
  }
  /** Gives what it held before. */
  add(writer: ShaderWriter, at: Int, amount: Int): Int {
    const before = native('atomicAdd', 1, [at, amount], this.variable, 'int');
    writer.compute(before);
    return new Int(before[0]);
  }
}

export interface ComputeSource {
  readonly code: string;
  /** Where each uniform starts in the buffer at binding 0, in floats. */
  readonly uniforms: ReadonlyMap<string, number>;
  readonly uniformFloats: number;
  /** Of each texture and buffer, in group 0. A texture's sampler comes just before it. */
  readonly bindings: ReadonlyMap<string, number>;
  readonly sampled: ReadonlySet<string>;
}

const isUniform = ({ kind }: Variable): boolean => kind === 'uniform' || kind === 'matrix';

const spaces: Record<string, string> = { storage: '<storage,read>', atomics: '<storage,read_write>' };

export function emitCompute(write: (writer: ShaderWriter) => void): ComputeSource {
  const writer = new ShaderWriter({
    ...wgsl,
    refer: (variable) => (isUniform(variable) ? 'uniforms.' : '') + variable.name,
    patterns: {
      ...wgsl.patterns,
      thread: 'i32(thread.x)',
      atomicAdd: 'atomicAdd(&$V[$0],$1)',
      atomicOr: 'atomicOr(&$V[$0],$1);',
      atomicStore: 'atomicStore(&$V[$0],$1);',
    },
  });
  write(writer);
  const [uniforms, bindings] = [new Map<string, number>(), new Map<string, number>()];
  const members: string[] = [];
  const declarations = ['@group(0) @binding(0) var<uniform> uniforms:Uniforms;'];
  const declare = (text: string): number =>
    declarations.push(`@group(0) @binding(${declarations.length}) var${text};`) - 1;
  let uniformFloats = 0;
  for (const variable of writer.variables.values()) {
    const { kind, name } = variable;
    if (isUniform(variable)) {
      const rows = kind === 'matrix' ? 4 : variable.length;
      members.push(`${name}:${rows ? `array<vec4f,${rows}>` : 'vec4f'}`);
      uniforms.set(name, uniformFloats);
      uniformFloats += 4 * (rows ?? 1);
    } else if (kind !== 'foreign') {
      if (writer.sampled.has(name)) declare(` ${name}Sampler:sampler`);
      bindings.set(name, declare(`${spaces[kind] ?? ''} ${name}:${resourceTypes[kind as keyof typeof resourceTypes]}`));
    }
  }
  const main = `@compute @workgroup_size(${groupSize})\nfn main(@builtin(global_invocation_id) thread:vec3u){\n${writer.code}\n}`;
  const code = [`struct Uniforms{${members}}`, ...declarations, main].join('\n');
  return { code, uniforms, uniformFloats, bindings, sampled: writer.sampled };
}
