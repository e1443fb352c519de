import type { Kernel } from '../../../shaders/language/kernel';
import type { Stream } from '../executor';
import { parameters } from '../parameters';
import type { SystemState } from '../system-state';
import { sortKeysOf, viewSlot } from './sort-keys';
import type { Sorter } from './sorter';
import { sorterFor } from './sorter-for';

export { sortKeysOf };

/** A camera, in the world. */
export interface Viewpoint {
  readonly position: ArrayLike<number>;
  readonly forward: ArrayLike<number>;
}

/** Sorts the draw records of one system, while its program lasts. With streams of its own, the GPU sorts many at once. */
export class ParticleSort {
  readonly program: SystemState['program'];
  /** Whether the order holds only for one viewpoint. */
  readonly followsViewpoint: boolean;
  private readonly keysKernel: Kernel;
  private readonly sorter: Sorter;
  private readonly keys: Stream;
  private unsorted: Stream | undefined = undefined;

  constructor(private readonly system: SystemState) {
    const { sortMode } = system.system.renderer;
    this.program = system.program;
    this.followsViewpoint = sortMode !== 'oldestInFront' && sortMode !== 'youngestInFront';
    this.keysKernel = sortKeysOf(system.program);
    this.sorter = sorterFor(system.executor);
    this.keys = system.executor.createStream('columns', 1);
  }

  /** Runs a kernel over the particles, and adds its records to a stream in their order. */
  run(kernel: Kernel, viewpoint: Viewpoint, into: Stream): void {
    const { system, keys } = this;
    const { length } = kernel.appends[0].values;
    if (this.unsorted?.width !== length) {
      this.unsorted?.dispose();
      this.unsorted = system.executor.createStream('records', length);
    }
    for (let axis = 0; axis < 3; axis++) {
      parameters.floats[viewSlot.position + axis] = viewpoint.position[axis];
      parameters.floats[viewSlot.forward + axis] = viewpoint.forward[axis];
    }
    this.unsorted.clear();
    system.run(kernel, system.particles, this.unsorted);
    system.run(this.keysKernel, system.particles, keys);
    this.sorter.sort(keys, this.unsorted, into);
  }

  dispose(): void {
    this.keys.dispose();
    this.unsorted?.dispose();
  }
}
