import { prefetched } from '../../simulation/rows';
import type { Viewpoint } from '../../simulation/sorting/particle-sort';
import type { Batch } from './batch';
import type { Drawable } from './drawable';
import type { Group } from './group';
import type { ValueTable } from './value-table';

let fills = 0;

const mostPrefetched = 16;

/** See `prefetched`. The second loop reads what the first has led to. */
function prefetch(members: readonly Drawable[], start: number, end: number): void {
  let sum = 0;
  for (let i = start; i < end; i++) sum |= members[i].simulation.particles.bound | members[i].simulation.timeline.row;
  for (let i = start; i < end; i++) sum |= members[i].simulation.prefetch();
  prefetched[0] = sum;
}

/** Has each of a group's systems write its row and its records. The list of draws `isVast` if it outgrows the cache. */
export function fillBatch(
  batch: Batch,
  group: Group,
  shared: ValueTable,
  viewpoint: Viewpoint,
  isVast: boolean,
): Batch {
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
  // A listener may have added particles since they were queued.
  let words = 0;
  for (let i = 0; isVast && i < count; i++) words += members[i].mostRecords * members[i].appearance.recipe.words;
  batch.call.expect?.(words);
  for (let i = 0, rows = 0; i < count; i++) {
    if (i % mostPrefetched === 0) prefetch(members, i, Math.min(i + mostPrefetched, count));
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
