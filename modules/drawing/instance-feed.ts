/** Makes a stream of draw records the instance data of a mesh. */
import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { WebGPUDataBuffer } from '@babylonjs/core/Meshes/WebGPU/webgpuDataBuffer.js';
import { header } from '../kernel/wgsl/calling';
import { CpuStream } from '../simulation/cpu/cpu-stream';
import type { Stream } from '../simulation/executor';
import { type GpuStream, headerBytes } from '../simulation/gpu/gpu-stream';
import { drawRecord } from '../simulation/program/present';
import { deviceOf } from './device';

const attributes = [
  { kind: 'centerAndRoll', size: 4, type: VertexBuffer.FLOAT, word: drawRecord.centerAndRoll },
  { kind: 'size', size: 2, type: VertexBuffer.FLOAT, word: drawRecord.size },
  { kind: 'tint', size: 4, type: VertexBuffer.UNSIGNED_SHORT, word: drawRecord.color },
];

export class InstanceFeed {
  private buffer?: Buffer;
  private capacity = 0;
  private drawArguments?: DataBuffer;

  constructor(
    private readonly mesh: Mesh,
    private readonly stream: Stream,
  ) {
    // Each camera and render target binds its own draw arguments.
    mesh.onBeforeDrawObservable.add(() => {
      if (this.drawArguments)
        mesh.subMeshes[0].setIndirectDrawBuffer(this.drawArguments, 0, mesh.getEngine().currentRenderPassId);
    });
  }

  /** Call it once the stream's jobs have been submitted. */
  update(): void {
    this.mesh.forcedInstanceCount = this.stream.bound;
    if (this.stream instanceof CpuStream) this.upload(this.stream);
    else this.share(this.stream as GpuStream);
  }

  dispose(): void {
    this.buffer?.dispose();
  }

  private upload(stream: CpuStream): void {
    const engine = this.mesh.getEngine();
    if (!this.buffer || stream.capacity > this.capacity) {
      this.capacity = Math.max(stream.capacity, 1);
      this.attach(
        new Buffer(engine, new Float32Array(this.capacity * stream.width), true, stream.width, false, true),
        0,
      );
    }
    if (stream.bound > 0) engine.updateDynamicVertexBuffer(this.buffer!.getBuffer()!, stream.view(), 0);
  }

  /** The GPU's own count is the instance count, so nothing comes back to the CPU. */
  private share(stream: GpuStream): void {
    if (this.drawArguments?.underlyingResource === stream.buffer) return;
    const engine = this.mesh.getEngine();
    const shared = stream.lend();
    deviceOf(engine)!.queue.writeBuffer(shared, header.indexCount * 4, Uint32Array.of(this.mesh.getTotalIndices()));
    this.drawArguments = new WebGPUDataBuffer(shared, shared.size);
    this.drawArguments.references = 1;
    this.attach(new Buffer(engine, this.drawArguments, false, stream.width, false, true), headerBytes);
  }

  private attach(buffer: Buffer, firstByte: number): void {
    for (const { kind, size, type, word } of attributes) {
      const layout = { stride: buffer.byteStride, offset: firstByte + word * 4, useBytes: true };
      const format = { size, type, normalized: type !== VertexBuffer.FLOAT };
      this.mesh.setVerticesBuffer(
        new VertexBuffer(this.mesh.getEngine(), buffer, kind, { instanced: true, ...layout, ...format }),
      );
    }
    this.buffer?.dispose();
    this.buffer = buffer;
  }
}
