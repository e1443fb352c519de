import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { StorageBuffer } from '@babylonjs/core/Buffers/storageBuffer.js';
import { ComputeShader } from '@babylonjs/core/Compute/computeShader.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.computeShader.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { ComputeSource } from '../../../shaders/language/shader/compute';
import { groupSize } from '../../../shaders/language/wgsl/calling';
import { hasComputePipeline } from '../late-internals';
import type { Bindable } from '../shading/bind-draw';

/** The compute shader. It has the setters of an `Effect`, so the material binds it as it does the quads'. */
export class SplatShader implements Bindable {
  /** Its uniforms and textures. */
  readonly names: readonly string[];
  private readonly shader: ComputeShader;
  private readonly floats: Float32Array;
  private readonly uniforms: UniformBuffer;

  constructor(
    private readonly source: ComputeSource,
    defines: string,
    private readonly engine: AbstractEngine,
  ) {
    const bindings = [['uniforms', 0] as const, ...source.bindings];
    const bindingsMapping = Object.fromEntries(bindings.map(([name, binding]) => [name, { group: 0, binding }]));
    this.names = [...source.uniforms.keys(), ...source.bindings.keys()];
    this.shader = new ComputeShader(
      'kunai splats',
      engine,
      { computeSource: source.code },
      { bindingsMapping, defines: defines.split('\n') },
    );
    this.floats = new Float32Array(source.uniformFloats);
    this.uniforms = new UniformBuffer(engine);
    this.uniforms.addUniform('all', 4, source.uniformFloats / 4);
    this.uniforms.create();
    this.shader.setUniformBuffer('uniforms', this.uniforms);
  }

  get ready(): boolean {
    return this.shader.isReady() && hasComputePipeline(this.engine, this.shader);
  }

  setFloatArray4(name: string, values: ArrayLike<number>): void {
    const start = this.source.uniforms.get(name);
    if (start !== undefined) this.floats.set(values, start);
  }
  setFloat4(name: string, ...values: number[]): void {
    this.setFloatArray4(name, values);
  }
  readonly setFloat = this.setFloat4;
  readonly setFloat2 = this.setFloat4;
  readonly setMatrices = this.setFloatArray4;
  setMatrix3x3(name: string, values: Float32Array): void {
    this.setFloatArray4(
      name,
      [0, 3, 6].flatMap((start) => [...values.slice(start, start + 3), 0]),
    );
  }
  getEngine(): AbstractEngine {
    return this.engine;
  }

  setTexture(name: string, texture: BaseTexture): void {
    if (this.source.bindings.has(name)) this.shader.setTexture(name, texture, this.source.sampled.has(name));
  }

  dispatch(
    items: number,
    depth: InternalTexture,
    buffers: Record<'records' | 'quads' | 'light', DataBuffer | StorageBuffer>,
  ): void {
    this.uniforms.updateFloatArray('all', this.floats);
    this.uniforms.update();
    this.shader.setInternalTexture('depthBuffer', depth);
    for (const [name, buffer] of Object.entries(buffers)) this.shader.setStorageBuffer(name, buffer);
    this.shader.dispatch(Math.ceil(items / groupSize), 1, 1);
  }

  dispose(): void {
    this.uniforms.dispose();
  }
}
