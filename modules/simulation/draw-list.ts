import type { StreamLayout } from '../../shaders/language/kernel';
import type { Program } from '../compiler/program';
import type { System } from '../format/effect';
import type { JobShape, Stream } from './executor';
import { type DrawRecord, drawRecordOf } from '../compiler/draw-record';
import { lightListingOf, lightRecord } from '../compiler/light-record';
import { drawsParticles } from '../stack/render-modes/render-modes';
import { parameters } from './parameters';
import { sortKeysOf, viewSlot } from './sorting/sort-keys';
import { sorterFor } from './sorting/sorter-for';
import type { SystemCore } from './system-core';

/** A camera, in the world. */
export interface Viewpoint {
  readonly position: ArrayLike<number>;
  readonly forward: ArrayLike<number>;
}

/** Every kernel that drawing a system's particles can run. */
export function drawKernelsOf(program: Program, system: System): JobShape['kernel'][] {
  const lights = system.lights.enabled ? [lightListingOf(program).kernel] : [];
  if (!drawsParticles(system)) return lights;
  const sorts = system.renderer.sortMode === 'none' ? [] : [sortKeysOf(program), 'sort' as const];
  return [drawRecordOf(program, system.renderer).kernel, ...sorts, ...lights];
}

/** A system's particles as they are drawn. The system has written its pose and the lag before any of these calls. */
export class DrawList {
  /** In the order of drawing. It is a new stream whenever the format of `layout` changes. */
  records: Stream;
  layout: DrawRecord;
  /** While Lights is on: a `lightRecord` for each particle that carries one. */
  lights?: Stream;
  /** Is asked at each `fill` of a sorted system. */
  viewpoint: () => Viewpoint = () => ({ position: [0, 0, 0], forward: [0, 0, 1] });
  private sorting?: { readonly unsorted: Stream; readonly keys: Stream };

  constructor(private readonly system: SystemCore) {
    this.layout = drawRecordOf(system.program, system.system.renderer);
    this.records = this.createStream('records', this.layout.words);
  }

  /** How long the system has played, at the drawn moment. */
  get seconds(): number {
    const { scheduler, surroundings } = this.system;
    return scheduler.time - surroundings.timeline.clock.lag * scheduler.stepSeconds;
  }

  /** Whether the order of `records` holds only for one viewpoint. */
  get followsViewpoint(): boolean {
    const { sortMode } = this.system.system.renderer;
    return !!this.sorting && sortMode !== 'oldestInFront' && sortMode !== 'youngestInFront';
  }

  fill(): void {
    const { system } = this;
    const isDrawn = drawsParticles(system.system);
    this.takeLayout(drawRecordOf(system.program, system.system.renderer));
    if (!isDrawn || system.system.renderer.sortMode === 'none') {
      this.stopSorting();
      this.records.clear();
      if (isDrawn) system.run(this.layout.kernel, system.particles, this.records);
    } else this.fillSorted();
    this.fillLights();
  }

  /** Orders the records of the last `fill` for the viewpoint as it is now. */
  sort(): void {
    const { system } = this;
    const { unsorted, keys } = this.sorting!;
    const { position, forward } = this.viewpoint();
    parameters.floats.set(position, viewSlot.position);
    parameters.floats.set(forward, viewSlot.forward);
    system.run(sortKeysOf(system.program), system.particles, keys);
    this.records.clear();
    sorterFor(system.executor).sort(keys, unsorted, this.records);
  }

  dispose(): void {
    this.records.dispose();
    this.lights?.dispose();
    this.stopSorting();
  }

  private takeLayout(layout: DrawRecord): void {
    if (layout.format !== this.layout.format) {
      this.stopSorting();
      this.records.dispose();
      this.records = this.createStream('records', layout.words);
    }
    this.layout = layout;
  }

  private fillSorted(): void {
    const { system, layout } = this;
    const { unsorted } = (this.sorting ??= {
      unsorted: this.createStream('records', layout.words),
      keys: this.createStream('columns', 1),
    });
    unsorted.clear();
    system.run(layout.kernel, system.particles, unsorted);
    this.sort();
  }

  private stopSorting(): void {
    this.sorting?.unsorted.dispose();
    this.sorting?.keys.dispose();
    this.sorting = undefined;
  }

  private fillLights(): void {
    const { system } = this;
    if (system.system.lights.enabled) {
      this.lights ??= this.createStream('records', lightRecord.words);
      this.lights.clear();
      system.run(lightListingOf(system.program).kernel, system.particles, this.lights);
    } else {
      this.lights?.dispose();
      this.lights = undefined;
    }
  }

  private createStream(layout: StreamLayout, width: number): Stream {
    return this.system.executor.createStream(layout, width);
  }
}
