import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Observer } from '@babylonjs/core/Misc/observable.js';
import { header } from '../../../shaders/language/wgsl/header';
import type { GpuStream } from '../../simulation/gpu/gpu-stream';
import { deviceOf } from '../internals';
import { wrapBuffer } from '../late-internals';
import { InstanceData } from './instance-data';

/** The GPU's own count is the instance count, so nothing comes back to the CPU. */
export class GpuFeed extends InstanceData {
  private drawArguments?: DataBuffer;
  private indexCount = 0;
  private readonly observers: Observer<Mesh>[];
  /** Each camera and render target has draw arguments of its own. */
  private readonly renderPasses = new Set<number>();

  constructor(
    mesh: Mesh,
    private readonly stream: GpuStream,
    wordsRead: number,
  ) {
    super(mesh, wordsRead);
    // Babylon takes the arguments between the two. Depth and shadow passes bind nothing, so they get them for next time.
    this.observers = [mesh.onBeforeBindObservable, mesh.onBeforeDrawObservable].map((moment) =>
      moment.add(() => this.giveArguments(mesh.getEngine().currentRenderPassId)),
    );
  }

  update(): void {
    const { mesh, stream } = this;
    const engine = mesh.getEngine();
    mesh.forcedInstanceCount = stream.bound;
    const known = this.drawArguments?.underlyingResource === stream.buffer;
    if (known && this.indexCount === mesh.getTotalIndices()) return;
    this.indexCount = mesh.getTotalIndices();
    deviceOf(engine)!.queue.writeBuffer(stream.buffer, header.indexCount * 4, Uint32Array.of(this.indexCount));
    if (known) return;
    const wrapped = Object.assign(wrapBuffer(stream.lend()), { references: 1 });
    this.changeArguments(wrapped);
    this.attach(new Buffer(engine, wrapped, false, stream.width, false, true), header.words * 4);
  }

  override dispose(): void {
    for (const observer of this.observers) observer.remove();
    this.changeArguments(undefined);
    super.dispose();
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
}
