import type { BlendState } from '../../../shaders/particle/features/base';
import type { DrawShader } from '../../compiler/draw-shader';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Executor, Stream } from '../../simulation/executor';
import { prefetchSystems } from '../../simulation/prefetch';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { Viewpoint } from '../../simulation/sorting/particle-sort';
import { type Geometry, octagon } from '../../stack/geometry';
import type { Adapter } from '../adapter';
import type { BoundImage, Draw, DrawCall } from './draw';
import type { Drawable } from './drawable';
import type { Group } from './group';
import { ValueTable } from './value-table';

let fills = 0;

/** So many systems are fetched into the cache at a time. */
const ahead = 24;
const coming: (SystemSimulation | undefined)[] = [];

function prefetchFrom(members: readonly Drawable[], start: number, count: number): void {
  for (let i = 0; i < count; i++) coming[i] = members[start + i].simulation;
  prefetchSystems(coming, count, true);
  for (let i = 0; i < count; i++) coming[i] = undefined;
}

/** A draw that is reused from frame to frame, with a stream for its systems to write their records in. */
export class Batch implements Draw {
  name = '';
  order = 0;
  distance = 0;
  renderingGroupId = 0;
  firstRow = 0;
  mostToSplat = 0;
  hasOtherImages = false;
  readonly images: BoundImage[] = [];
  readonly emitter = new Float64Array(3);
  readonly needs: { depth: boolean; readonly resolutionScale: number; readonly distorts: boolean };
  readonly geometry: Geometry;
  readonly blendState: BlendState;
  readonly records: Stream;
  readonly values: ValueTable | undefined;
  readonly call: DrawCall;

  constructor(
    readonly shader: DrawShader,
    { geometry, blendState, needs, record }: DrawStyle,
    executor: Executor,
    adapter: Adapter,
  ) {
    this.needs = { depth: false, resolutionScale: needs.resolutionScale, distorts: needs.distorts };
    this.geometry = shader.layout.choices.some(({ name }) => name === 'crop') ? octagon : geometry;
    this.blendState = blendState;
    this.records = executor.createStream('records', shader.words);
    this.values = record.isShared ? undefined : new ValueTable(shader.uniformRows);
    this.call = adapter.createDrawCall(this);
  }

  /** `image` stands in until it is filled. */
  prime(needsDepth: boolean, image: BoundImage, mostToSplat: number): void {
    this.mostToSplat = mostToSplat;
    this.images[0] ??= image;
    this.needs.depth = needsDepth;
    this.call.prime();
  }

  /** Has each of a group's systems write its row and its records. */
  fill(group: Group, shared: ValueTable, viewpoint: Viewpoint): this {
    const { records, images } = this;
    const { members, count, pool } = group;
    const table = this.values?.clear() ?? shared;
    const fill = fills++;
    const rowLength = this.shader.layout.floats / 4;
    this.firstRow = table.reserve(group.rows * rowLength);
    const slots = pool!.imageSlots.assign(group.images, group.imageCount, pool!.slots);
    this.hasOtherImages = images.length !== slots.length;
    for (let i = 0; i < slots.length; i++) {
      this.hasOtherImages ||= images[i] !== slots[i];
      images[i] = slots[i];
    }
    images.length = slots.length;
    records.clear();
    for (let i = 0, rows = 0; i < count; i++) {
      if (i % ahead === 0 && count > 1) prefetchFrom(members, i, Math.min(count - i, ahead));
      const { appearance, simulation } = members[i];
      if (appearance.writtenAt !== fill || appearance.row!.clocks.length > 0) {
        appearance.writtenAt = fill;
        table.write(this.firstRow + rows * rowLength, appearance, images, simulation);
        appearance.rowNumber = ++rows;
      }
      members[i].write(records, appearance.rowNumber, viewpoint);
    }
    return this.rankLike(group);
  }

  rankLike({ members, needsDepth, lit }: Group): this {
    const first = members[0];
    const { place } = (lit ?? first).simulation;
    for (let axis = 0; axis < 3; axis++) this.emitter[axis] = place[axis];
    this.name = first.simulation.system.name;
    this.order = first.order;
    this.distance = first.distance;
    this.renderingGroupId = first.bounds.renderingGroupId;
    this.needs.depth = needsDepth;
    this.mostToSplat = first.appearance.mostToSplat;
    return this;
  }

  dispose(): void {
    this.call.dispose();
    this.records.dispose();
  }
}
