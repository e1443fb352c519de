import { Pose } from '../../base/pose';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Stream } from '../../simulation/executor';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { Draw, DrawCall, Ranked } from './draw';
import { gather } from './gather';

/** What a batch draws from. */
export interface BatchSource extends Ranked, Pick<Draw, 'records' | 'style' | 'images' | 'renderingGroupId'> {
  readonly simulation: SystemSimulation;
  readonly pool?: object;
}

/** A draw that is reused from frame to frame, with a stream to gather records in. */
export class Batch implements Draw {
  records!: Stream;
  style!: DrawStyle;
  images!: Draw['images'];
  variant!: object;
  readonly emitter = new Pose();
  order = 0;
  distance = 0;
  seconds = 0;
  renderingGroupId = 0;
  private gathered?: Stream;

  constructor(readonly call: DrawCall) {}

  /** Draws straight from one system's records. */
  take(source: BatchSource): this {
    this.records = source.records;
    this.style = source.style;
    this.images = source.images;
    this.variant = source.pool!;
    this.emitter.values.set(source.simulation.place);
    this.order = source.order;
    this.distance = source.distance;
    this.seconds = source.simulation.drawList.seconds;
    this.renderingGroupId = source.renderingGroupId;
    return this;
  }

  /** Draws from a stream of its own, as the first source would be drawn. */
  takeLike(first: BatchSource): this {
    this.take(first).records = this.gathered ??= first.simulation.executor.createStream('records', first.records.width);
    return this;
  }

  /** Copies the records of so many sources of one style. */
  gather(sources: readonly BatchSource[], count: number): this {
    const { records } = this.takeLike(sources[0]);
    const { executor } = sources[0].simulation;
    records.clear();
    for (let i = 0; i < count; i++) gather(sources[i].records, records, executor);
    return this;
  }

  dispose(): void {
    this.call.dispose();
    this.gathered?.dispose();
  }
}
