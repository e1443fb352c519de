/** Writes the records that `chores.wgsl` reads. */
import { groupSize } from '../../../shaders/language/wgsl/calling';
import type { Arena } from './arena';
import type { Batch } from './batch';

const mostSlices = 256;

/** How many workgroups to give so many pieces of work. Each lane takes `rounds` of them, or more if they are very many. */
export function slicesFor(work: number, rounds = 1): number {
  return work <= rounds * groupSize ? 1 : Math.min(Math.ceil(work / (rounds * groupSize)), mostSlices);
}

/** The turn for a chore that must follow another turn. `own` is the buffer of a stream that is not in the arena. */
export function choreTurn({ dispatches, pipelines }: Batch, arena: Arena, after: number, own?: GPUBuffer): number {
  return own
    ? dispatches.open(pipelines.chores, arena.index, { buffer: own })
    : dispatches.join(pipelines.chores, arena.index, after);
}

/** Returns the offset of its arguments in the table, for the caller to fill in. */
export function addChore(
  { table, dispatches }: Batch,
  turn: number,
  kind: number,
  slices: number,
  count: number,
): number {
  const record = table.append(2 + count);
  table.words[record] = slices;
  table.words[record + 1] = kind;
  dispatches.add(turn, record, slices);
  return record + 2;
}

/** A stream takes two arguments. */
export function setStream({ table: { words } }: Batch, at: number, place: number, bound: number): void {
  words[at] = place;
  words[at + 1] = bound;
}
