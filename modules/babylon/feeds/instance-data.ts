import { type Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { recordName } from '../../../shaders/language/shader/inputs';

/** A buffer of draw records as the instance attributes of a mesh. */
export class InstanceData {
  buffer: Buffer | undefined = undefined;

  constructor(
    readonly mesh: Mesh,
    /** By each instance, which may reach into the next entries. */
    readonly wordsRead: number,
  ) {}

  attach(buffer: Buffer, firstByte: number): void {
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

  /** The mesh can then be given other data. */
  dispose(): void {
    for (let word = 0; word < this.wordsRead; word += 4) this.mesh.removeVerticesData(recordName(word / 4));
    this.buffer?.dispose();
  }
}
