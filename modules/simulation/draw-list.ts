import type { StreamLayout } from '../../shaders/language/kernel';
import type { Stream } from './executor';
import { type DrawRecord, drawRecordOf } from '../compiler/draw-record';
import { decodeParticles, inspectionOf, type ParticleSnapshot } from '../compiler/inspect';
import { lightListingOf, lightRecord } from '../compiler/light-record';
import type { Program } from '../compiler/program';
import { slot } from '../stack/slots';
import { sortKeysOf, viewSlot } from './sorting/sort-keys';
import { sorterFor } from './sorting/sorter-for';
import type { SystemSimulation } from './system-simulation';

/** A camera, in the world. */
export interface Viewpoint {
  readonly position: ArrayLike<number>;
  readonly forward: ArrayLike<number>;
}

/** The most words that drawing or inspecting takes for one particle in one stream. */
export function widestDrawRecord(program: Program): number {
  // A snapshot holds all that any other record is made from.
  return inspectionOf(program).words;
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

  constructor(private readonly system: SystemSimulation) {
    this.layout = drawRecordOf(system.program, system.system.renderer);
    this.records = this.createStream('records', this.layout.words);
  }

  /** How long the system has played, at the drawn moment. */
  get seconds(): number {
    const { scheduler, block } = this.system;
    return scheduler.time - block.floats[slot.lag] * block.floats[slot.stepSeconds] * block.floats[slot.speed];
  }

  /** Whether the order of `records` holds only for one viewpoint. */
  get followsViewpoint(): boolean {
    const { sortMode } = this.system.system.renderer;
    return !!this.sorting && sortMode !== 'oldestInFront' && sortMode !== 'youngestInFront';
  }

  fill(): void {
    const { system } = this;
    const { renderMode, sortMode } = system.system.renderer;
    this.takeLayout(drawRecordOf(system.program, system.system.renderer));
    if (sortMode === 'none' || renderMode === 'none') {
      this.stopSorting();
      system.run(this.layout.kernel, renderMode === 'none' ? 0 : system.particles, this.records);
    } else this.fillSorted();
    this.fillLights();
  }

  /** Orders the records of the last `fill` for the viewpoint as it is now. */
  sort(): void {
    const { system } = this;
    const { unsorted, keys } = this.sorting!;
    const { position, forward } = this.viewpoint();
    system.block.floats.set(position, viewSlot.position);
    system.block.floats.set(forward, viewSlot.forward);
    system.run(sortKeysOf(system.program), system.particles, keys);
    sorterFor(system.executor).sort(keys, unsorted, this.records);
  }

  async inspect(): Promise<Iterable<ParticleSnapshot>> {
    const { system } = this;
    const inspection = inspectionOf(system.program);
    const records = this.createStream('records', inspection.words);
    system.run(inspection.kernel, system.particles, records);
    const [words, { origin }] = [records.read(), system];
    records.dispose();
    return decodeParticles(inspection, await words, origin);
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
