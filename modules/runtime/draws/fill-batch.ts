import { prefetchSystems } from '../../simulation/prefetch';
import type { Viewpoint } from '../../simulation/sorting/particle-sort';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { Batch } from './batch';
import type { Drawable } from './drawable';
import type { Group } from './group';
import type { ValueTable } from './value-table';

let fills = 0;

/** So many systems are fetched into the cache at a time. */
const ahead = 24;
const coming: (SystemSimulation | undefined)[] = [];

function prefetchFrom(members: readonly Drawable[], start: number, count: number): void {
  for (let i = 0; i < count; i++) coming[i] = members[start + i].simulation;
  prefetchSystems(coming, count, true);
  for (let i = 0; i < count; i++) coming[i] = undefined;
}

/** Has each of a group's systems write its row and its records. */
export function fillBatch(batch: Batch, group: Group, shared: ValueTable, viewpoint: Viewpoint): Batch {
  const { records, images } = batch;
  const { members, count, pool } = group;
  const table = batch.values?.clear() ?? shared;
  const fill = fills++;
  const rowLength = batch.shader.layout.floats / 4;
  batch.firstRow = table.reserve(group.rows * rowLength);
  const slots = pool!.imageSlots.assign(group.images, group.imageCount, pool!.slots);
  batch.hasOtherImages = images.length !== slots.length;
  for (let i = 0; i < slots.length; i++) {
    batch.hasOtherImages ||= images[i] !== slots[i];
    images[i] = slots[i];
  }
  images.length = slots.length;
  records.clear();
  for (let i = 0, rows = 0; i < count; i++) {
    if (i % ahead === 0 && count > 1) prefetchFrom(members, i, Math.min(count - i, ahead));
    const { appearance, simulation } = members[i];
    if (appearance.writtenAt !== fill || appearance.row!.clocks.length > 0) {
      appearance.writtenAt = fill;
      table.write(batch.firstRow + rows * rowLength, appearance, images, simulation);
      appearance.rowNumber = ++rows;
    }
    members[i].write(records, appearance.rowNumber, viewpoint);
  }
  return rankLike(batch, group);
}

export function rankLike(batch: Batch, { members, needsDepth, lit }: Group): Batch {
  const first = members[0];
  const { place } = (lit ?? first).simulation;
  for (let axis = 0; axis < 3; axis++) batch.emitter[axis] = place[axis];
  batch.name = first.simulation.system.name;
  batch.order = first.order;
  batch.distance = first.distance;
  batch.renderingGroupId = first.bounds.renderingGroupId;
  batch.needs.depth = needsDepth;
  batch.mostToSplat = first.appearance.mostToSplat;
  return batch;
}
