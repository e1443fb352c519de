/** Makes a stream of draw records the instance data of a mesh. */
import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Observer } from '@babylonjs/core/Misc/observable.js';
import { recordName } from '../../shaders/language/shader/inputs';
import { header } from '../../shaders/language/wgsl/calling';
import { CpuStream } from '../simulation/cpu/cpu-stream';
import type { Stream } from '../simulation/executor';
import type { GpuStream } from '../simulation/gpu/gpu-stream';
import { deviceOf, wrapBuffer } from './internals';

export class InstanceFeed {
  private buffer?: Buffer;
  private capacity = 0;
  private drawArguments?: DataBuffer;
  private indexCount = 0;
  private readonly observers: Observer<Mesh>[];
  /** Each camera and render target has draw arguments of its own. */
  private readonly renderPasses = new Set<number>();

  constructor(
    private readonly mesh: Mesh,
    private readonly stream: Stream,
    /** By each instance, which may reach into the next entries. */
    private readonly wordsRead: number,
  ) {
    // Babylon takes the arguments between the two. Depth and shadow passes bind nothing, so they get them for next time.
    this.observers = [mesh.onBeforeBindObservable, mesh.onBeforeDrawObservable].map((moment) =>
      moment.add(() => this.giveArguments(mesh.getEngine().currentRenderPassId)),
    );
  }

  /** Call it once the stream's jobs have been submitted. */
  update(): void {
    this.mesh.forcedInstanceCount = this.stream.bound;
    if (this.stream instanceof CpuStream) this.upload(this.stream);
    else this.share(this.stream as GpuStream);
  }

  /** The mesh can then be given another feed. */
  dispose(): void {
    for (const observer of this.observers) observer.remove();
    this.changeArguments(undefined);
    for (let word = 0; word < this.wordsRead; word += 4) this.mesh.removeVerticesData(recordName(word / 4));
    this.buffer?.dispose();
  }

  private upload(stream: CpuStream): void {
    const engine = this.mesh.getEngine();
    // On WebGPU it is laid out as a stream on the GPU is, so that both take one pipeline.
    const first = engine.isWebGPU ? header.words : 0;
    if (!this.buffer || stream.capacity > this.capacity) {
      this.capacity = Math.max(stream.capacity, 1);
      this.attach(
        new Buffer(
          engine,
          new Float32Array(first + this.capacity * stream.width + this.wordsRead),
          true,
          stream.width,
          false,
          true,
        ),
        4 * first,
      );
    }
    if (stream.bound > 0) engine.updateDynamicVertexBuffer(this.buffer!.getBuffer()!, stream.view(), 4 * first);
  }

  /** The GPU's own count is the instance count, so nothing comes back to the CPU. */
  private share(stream: GpuStream): void {
    const engine = this.mesh.getEngine();
    const known = this.drawArguments?.underlyingResource === stream.buffer;
    if (known && this.indexCount === this.mesh.getTotalIndices()) return;
    this.indexCount = this.mesh.getTotalIndices();
    deviceOf(engine)!.queue.writeBuffer(stream.buffer, header.indexCount * 4, Uint32Array.of(this.indexCount));
    if (known) return;
    const wrapped = Object.assign(wrapBuffer(stream.lend()), { references: 1 });
    this.changeArguments(wrapped);
    this.attach(new Buffer(engine, wrapped, false, stream.width, false, true), header.words * 4);
  }

  private changeArguments(drawArguments: DataBuffer | undefined): void {
    this.drawArguments = drawArguments;
    for (const pass of this.renderPasses) this.giveArguments(pass);
  }

  private giveArguments(pass: number): void {
    this.renderPasses.add(pass);
    // A scene that is being disposed of may have emptied the mesh already.
    this.mesh.subMeshes[0]?.setIndirectDrawBuffer(this.drawArguments ?? null, 0, pass);
  }

  private attach(buffer: Buffer, firstByte: number): void {
    for (let word = 0; word < this.wordsRead; word += 4) {
      const kind = recordName(word / 4);
      const layout = { stride: buffer.byteStride, offset: firstByte + word * 4, useBytes: true };
      const format = { size: 4, type: VertexBuffer.INT };
      this.mesh.setVerticesBuffer(
        new VertexBuffer(this.mesh.getEngine(), buffer, kind, { instanced: true, ...layout, ...format }),
      );
    }
    this.buffer?.dispose();
    this.buffer = buffer;
  }
}
