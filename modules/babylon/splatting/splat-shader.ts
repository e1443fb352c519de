import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { StorageBuffer } from '@babylonjs/core/Buffers/storageBuffer.js';
import { ComputeShader } from '@babylonjs/core/Compute/computeShader.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.computeShader.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { groupSize } from '../../../shaders/language/wgsl/calling';
import type { SplatSource } from './splat-source';

/** In the order of `splat.wgsl`. */
const bufferNames = ['records', 'quads', 'light'] as const;

/** The compute shader. It has the setters of an `Effect`, so the material's features bind it as they do the quads'. */
export class SplatShader {
  private readonly shader: ComputeShader;
  private readonly floats: Float32Array;
  private readonly uniforms: UniformBuffer;

  constructor(
    private readonly source: SplatSource,
    engine: AbstractEngine,
  ) {
    const bindingsMapping = Object.fromEntries([
      ['uniforms', { group: 0, binding: 0 }],
      ...[...source.textures].map(([name, { binding }]) => [name, { group: 0, binding }]),
      ...bufferNames.map((name, binding) => [name, { group: 1, binding }]),
    ]);
    this.shader = new ComputeShader('kunai splats', engine, { computeSource: source.code }, { bindingsMapping });
    this.floats = new Float32Array(source.uniformFloats);
    this.uniforms = new UniformBuffer(engine);
    this.uniforms.addUniform('all', 4, source.uniformFloats / 4);
    this.uniforms.create();
    this.shader.setUniformBuffer('uniforms', this.uniforms);
  }

  get ready(): boolean {
    return this.shader.isReady();
  }

  setFloatArray4(name: string, values: ArrayLike<number>): void {
    const start = this.source.uniforms.get(name);
    if (start !== undefined) this.floats.set(values, start);
  }
  readonly setFloat = (name: string, ...values: number[]): void => this.setFloatArray4(name, values);
  readonly setFloat2 = this.setFloat;
  readonly setFloat3 = this.setFloat;
  readonly setFloat4 = this.setFloat;
  readonly setMatrices = this.setFloatArray4;

  setColor3(name: string, color: Color3): void {
    this.setFloatArray4(name, color.asArray());
  }
  setMatrix(name: string, matrix: Matrix): void {
    this.setFloatArray4(name, matrix.asArray());
  }
  setTexture(name: string, texture: BaseTexture | null): void {
    const declared = this.source.textures.get(name);
    if (declared && texture) this.shader.setTexture(name, texture, declared.isSampled);
  }

  dispatch(
    items: number,
    depth: InternalTexture,
    buffers: Record<(typeof bufferNames)[number], DataBuffer | StorageBuffer>,
  ): void {
    this.uniforms.updateFloatArray('all', this.floats);
    this.uniforms.update();
    this.shader.setInternalTexture('depthBuffer', depth);
    for (const name of bufferNames) this.shader.setStorageBuffer(name, buffers[name]);
    this.shader.dispatch(Math.ceil(items / groupSize), 1, 1);
  }

  dispose(): void {
    this.uniforms.dispose();
  }
}
