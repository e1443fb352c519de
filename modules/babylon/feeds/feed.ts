/** Makes a stream of draw records the instance data of a mesh. */
import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { header } from '../../../shaders/language/wgsl/header';
import type { DrawCall } from '../../runtime/draws/draw';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import { grownCapacity, noLimit, type Stream } from '../../simulation/executor';
import type { GpuStream } from '../../simulation/gpu/gpu-stream';
import { uploadVertices } from '../internals';
import { rehearsalCode } from '../passes/rehearsal-code';
import { InstanceData } from './instance-data';

export interface Feed {
  /** These three are of one that splats. */
  readonly ready?: boolean;
  readonly isSplatting?: boolean;
  readonly screenQuads?: Mesh[];
  expect?: DrawCall['expect'];
  /** Call it once the stream's jobs have been submitted. */
  update(): void;
  dispose(): void;
}

class CpuFeed extends InstanceData implements Feed {
  /** These two are in words. */
  private capacity = 0;
  private drained = 0;

  constructor(
    mesh: Mesh,
    private readonly stream: CpuStream,
    wordsRead: number,
  ) {
    super(mesh, wordsRead);
  }

  expect(words: number): void {
    this.makeRoom(words);
    this.drained = 0;
    this.stream.drain = words > 0 ? this.drain : undefined;
  }

  update(): void {
    const { stream } = this;
    const words = this.drained + stream.bound * stream.width;
    this.mesh.forcedInstanceCount = words / stream.width;
    this.makeRoom(words);
    this.upload();
  }

  /** On WebGPU it is laid out as a stream on the GPU is, so that both take one pipeline. */
  private get firstWord(): number {
    return this.mesh.getEngine().isWebGPU ? header.words : 0;
  }

  private readonly drain = (): void => {
    const { stream } = this;
    this.upload();
    this.drained += stream.bound * stream.width;
    stream.clear();
  };

  private makeRoom(words: number): void {
    const { width } = this.stream;
    if (this.buffer && words <= this.capacity) return;
    this.capacity = grownCapacity(this.capacity, Math.max(words, width), noLimit);
    const floats = new Float32Array(this.firstWord + this.capacity + this.wordsRead);
    this.attach(new Buffer(this.mesh.getEngine(), floats, true, width, false, true), 4 * this.firstWord);
  }

  private upload(): void {
    const { stream } = this;
    if (stream.bound === 0) return;
    const at = 4 * (this.firstWord + this.drained);
    uploadVertices(this.mesh.getEngine(), this.buffer!.getBuffer()!, stream.view(), at);
  }
}

export function feedOf(mesh: Mesh, stream: Stream, wordsRead: number): Feed {
  return stream instanceof CpuStream
    ? new CpuFeed(mesh, stream, wordsRead)
    : new rehearsalCode.code.GpuFeed(mesh, stream as GpuStream, wordsRead);
}
