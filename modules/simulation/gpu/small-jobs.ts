import { call, smallCall, tableStart } from '../../../shaders/language/wgsl/calling';
import type { Settings } from '../../compiler/compiled-system';
import { noLimit } from '../executor';
import { ArenaChoice } from './arena-choice';
import { type Batch, beforeJobs } from './batch';
import { slicesFor } from './chores';
import type { GpuStream } from './gpu-stream';
import type { KernelPipelines } from './pipelines';
import { inNoArena } from './stream-storage';

/** Bounds are often loose, so a workgroup that shares a job is given this many rounds. */
const roundsInSlice = 4;

/** The lookups that a job has and its kernel reads are a bit each. This is the index of the first. */
const firstOf = (bits: number): number => 31 - Math.clz32(bits & -bits);

function setStream(words: Int32Array, at: number, place: number, bound: number): void {
  words[at] = place;
  words[at + 1] = bound;
}

/**
 * Notes jobs whose streams are in an arena. All of one kernel that can run together there share a dispatch. A frame has
 * thousands, so a job stays in arguments: each object that is stored in another costs a write barrier.
 */
export class SmallJobs {
  private readonly choice: ArenaChoice;

  constructor(private readonly batch: Batch) {
    this.choice = new ArenaChoice(batch);
  }

  /** Returns false, having added nothing, if no arena can hold all of the job. */
  note(
    kernel: KernelPipelines,
    settings: Settings,
    items: number,
    source: GpuStream | undefined,
    first: GpuStream,
    second: GpuStream | undefined,
    lookups: readonly GpuStream[] | undefined,
    limit: number,
    stamp: number,
  ): boolean {
    const { batch, choice } = this;
    const { table, dispatches } = batch;
    const track = kernel.track ?? kernel.emitBatched();
    const isPiece = kernel.isListing && limit === noLimit && first.takesPieces;
    const piece = isPiece ? batch.addScratch(items * kernel.firstWords) : 0;
    if (isPiece && !piece) return false;
    const target = isPiece ? undefined : first;
    const read = lookups ? kernel.lookupBits & ((1 << lookups.length) - 1) : 0;
    const added = kernel.updates ? 0 : first.entriesFor(kernel.firstWords, items);
    const bound = first.boundWith(added, limit);
    const secondAdded = second ? second.entriesFor(kernel.secondWords, items) : 0;
    const secondBound = second ? second.boundWith(secondAdded, noLimit) : 0;

    let arenaBits = source ? source.use().arenaBitWith(0) : 0;
    for (let bits = read; bits; bits &= bits - 1) arenaBits |= lookups![firstOf(bits)].use().arenaBitWith(0);
    if (target) arenaBits |= target.use().arenaBitWith(bound);
    if (second) arenaBits |= second.use().arenaBitWith(secondBound);
    let index = 31 - Math.clz32(arenaBits);
    // Nearly always, all are in one arena and have room.
    if (arenaBits !== 1 << index || arenaBits === inNoArena) {
      if (source) choice.addRead(source);
      for (let bits = read; bits; bits &= bits - 1) choice.addRead(lookups![firstOf(bits)]);
      if (target) choice.addTarget(target, bound, kernel.isListing);
      if (second) choice.addTarget(second, secondBound, false);
      index = choice.gather();
      if (index < 0) return false;
    }

    source = source?.readIn(index);
    let after = source ? source.lastWrite : beforeJobs;
    for (let bits = read; bits; bits &= bits - 1)
      after = Math.max(after, lookups![firstOf(bits)].readIn(index).lastWrite);
    if (target) after = Math.max(after, target.lastUse);
    if (second) after = Math.max(after, second.lastUse);
    const turn = dispatches.join(track, index, after);
    const isShared = kernel.keepsAll && !target?.bound && !second?.bound;
    const slices = isShared ? slicesFor(items, roundsInSlice) : 1;
    const place = target ? target.place : batch.addPlace(piece, first.width);
    const record = table.appendSmallJob(settings, kernel.recordWords, kernel.parameters);
    dispatches.add(turn, record, slices);

    const { words } = table;
    words[record + smallCall.slices] = slices;
    words[record + smallCall.kernel] = kernel.index;
    words[record + call.count] = items;
    words[record + call.limit] = limit;
    words[record + call.stamp] = stamp;
    let at = record + smallCall.streams;
    setStream(words, at, source ? source.place : tableStart.noPlace, source ? source.bound : 0);
    source?.noteRead(turn);
    for (let bits = kernel.lookupBits; bits; bits &= bits - 1) {
      const lookup = bits & read ? lookups![firstOf(bits)].readIn(index) : undefined;
      setStream(words, (at += 2), lookup ? lookup.place : tableStart.noPlace, lookup ? lookup.bound : 0);
      lookup?.noteRead(turn);
    }
    setStream(words, at + 2, place, target ? target.bound : 0);
    if (target) {
      target.noteWrite(turn);
      target.admit(added, bound);
    } else first.addPiece(piece, added, turn);
    if (second) {
      setStream(words, at + 4, second.place, second.bound);
      second.noteWrite(turn);
      second.admit(secondAdded, secondBound);
    }
    return true;
  }
}
