/** Makes a stream of draw records the instance data of a mesh. */
import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { header } from '../../../shaders/language/wgsl/header';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import type { Stream } from '../../simulation/executor';
import type { GpuStream } from '../../simulation/gpu/gpu-stream';
import { rehearsalCode } from '../passes/rehearsal-code';
import { InstanceData } from './instance-data';

export interface Feed {
  /** These three are of one that splats. */
  readonly ready?: boolean;
  readonly isSplatting?: boolean;
  readonly screenQuads?: Mesh[];
  /** Call it once the stream's jobs have been submitted. */
  update(): void;
  dispose(): void;
}

class CpuFeed extends InstanceData implements Feed {
  private capacity = 0;

  constructor(
    mesh: Mesh,
    private readonly stream: CpuStream,
    wordsRead: number,
  ) {
    super(mesh, wordsRead);
  }

  update(): void {
    const { mesh, stream } = this;
    const engine = mesh.getEngine();
    // On WebGPU it is laid out as a stream on the GPU is, so that both take one pipeline.
    const first = engine.isWebGPU ? header.words : 0;
    mesh.forcedInstanceCount = stream.bound;
    if (!this.buffer || stream.capacity > this.capacity) {
      this.capacity = Math.max(stream.capacity, 1);
      const floats = new Float32Array(first + this.capacity * stream.width + this.wordsRead);
      this.attach(new Buffer(engine, floats, true, stream.width, false, true), 4 * first);
    }
    if (stream.bound > 0) engine.updateDynamicVertexBuffer(this.buffer!.getBuffer()!, stream.view(), 4 * first);
  }
}

export function feedOf(mesh: Mesh, stream: Stream, wordsRead: number): Feed {
  return stream instanceof CpuStream
    ? new CpuFeed(mesh, stream, wordsRead)
    : new rehearsalCode.code.GpuFeed(mesh, stream as GpuStream, wordsRead);
}
