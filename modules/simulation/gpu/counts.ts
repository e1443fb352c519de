/** Brings back the counts of every instance in one read, and never waits for them. */
import { chore } from '../../../shaders/language/wgsl/calling';
import { statusWords } from '../../../shaders/language/wgsl/header';
import { memoized } from '../../base/memoized';
import type { Executor, Stream } from '../executor';
import type { Arena } from './arena';
import type { Batch } from './batch';
import { addChore, choreTurn, slicesFor } from './chores';
import type { GpuExecutor } from './gpu-executor';
import type { GpuStream } from './gpu-stream';

interface CountedSystem {
  readonly plan: { readonly placement: { readonly backend: string }; readonly executor: Executor };
  readonly emitting: boolean;
  readonly particles: Stream;
  readonly trails?: { readonly bound: number; readonly counted?: Stream };
}

/** Polls that may be on their way back at once. */
const mostPolls = 3;

/** The counts of one instance's systems. */
export class GpuCounts {
  /** While a request is waiting to be sent. */
  systems?: readonly CountedSystem[] = undefined;
  interventions = 0;

  /** `arrived` is called when counts have come back. */
  constructor(readonly arrived: () => void) {}

  /** Says that particles may have been added from outside. */
  intervene(): void {
    this.interventions++;
  }

  /** Has the queued work submitted soon. The counts are read at the end of the next batch that may have a poll. */
  request(systems: readonly CountedSystem[]): void {
    const isWaiting = !!this.systems;
    for (let i = 0; i < systems.length; i++) {
      const { plan, particles, trails } = systems[i];
      if (plan.placement.backend !== 'gpu') continue;
      const { batch } = plan.executor as GpuExecutor;
      batch.submitSoon();
      if (particles.bound === 0 && !trails?.bound) continue;
      this.systems = systems;
      if (!isWaiting) pollsOf(batch).waiting.push(this);
      return;
    }
  }
}

/** One read. Its lists are used again, and may be longer than what it holds. */
class Poll {
  private readonly streams: (GpuStream | undefined)[] = [];
  /** The bound, `added` and `clears` of each stream. */
  private readonly states: number[] = [];
  private streamCount = 0;
  private readonly askers: (GpuCounts | undefined)[] = [];
  /** For each: where its streams end, and its interventions if no system was emitting, or else -1. */
  private readonly notes: number[] = [];
  private askerCount = 0;
  private start = 0;

  add(counts: GpuCounts): void {
    const systems = counts.systems!;
    counts.systems = undefined;
    let isEmitting = false;
    for (let i = 0; i < systems.length; i++) {
      const { plan, particles, trails, emitting } = systems[i];
      if (plan.placement.backend !== 'gpu') continue;
      isEmitting ||= emitting;
      if (particles.bound > 0) this.addStream(particles as GpuStream);
      if (trails?.bound && trails.counted) this.addStream(trails.counted as GpuStream);
    }
    this.notes[2 * this.askerCount] = this.streamCount;
    this.notes[2 * this.askerCount + 1] = isEmitting ? -1 : counts.interventions;
    this.askers[this.askerCount++] = counts;
  }

  send(batch: Batch): Promise<Int32Array> {
    const { streams, streamCount: count } = this;
    const start = (this.start = batch.readBack.reserve(Math.max(count, 1) * statusWords));
    for (const arena of batch.arenas) this.addChore(batch, arena);
    batch.alone(() => {
      for (let i = 0; i < count; i++) {
        const { own } = streams[i]!;
        const to = 4 * (start + i * statusWords);
        if (own) batch.commands.copies().copyBufferToBuffer(own, 0, batch.readBackBuffer, to, 4 * statusWords);
      }
    });
    return batch.readBack.contents;
  }

  /** `words` is missing only on a lost device, and the owner of the device hears of that. */
  arrive(words?: Int32Array): void {
    const { streams, states, askers, notes } = this;
    for (let asker = 0, first = 0; words && asker < this.askerCount; first = notes[2 * asker++]) {
      const end = notes[2 * asker];
      let total = 0;
      for (let i = first; i < end; i++) {
        const at = this.start + i * statusWords;
        total += streams[i]!.takeStatus(words, at, states[3 * i], states[3 * i + 1], states[3 * i + 2]);
      }
      // With every system empty and none emitting, no sub-emitter can have added anything since.
      if (total === 0 && notes[2 * asker + 1] === askers[asker]!.interventions)
        for (let i = first; i < end; i++) streams[i]!.assumeAtMost(0);
    }
    for (let i = 0; i < this.askerCount; i++) {
      try {
        askers[i]!.arrived();
      } catch (error) {
        // It comes from a game's listener, and must not cost other instances their counts.
        void Promise.reject(error);
      }
    }
    streams.fill(undefined);
    askers.fill(undefined);
    this.streamCount = this.askerCount = 0;
  }

  private addChore(batch: Batch, arena: Arena): void {
    const { streams, streamCount, start } = this;
    let count = 0;
    for (let i = 0; i < streamCount; i++) if (streams[i]!.address && streams[i]!.arena === arena) count++;
    if (count === 0) return;
    const turn = choreTurn(batch, arena, batch.dispatches.lastTurn);
    let at = addChore(batch, turn, chore.poll, slicesFor(count * statusWords), 1 + 2 * count);
    const { words } = batch.table;
    words[at++] = count;
    for (let i = 0; i < streamCount; i++) {
      if (!streams[i]!.address || streams[i]!.arena !== arena) continue;
      words[at++] = streams[i]!.address;
      words[at++] = start + i * statusWords;
    }
  }

  private addStream(stream: GpuStream): void {
    const at = 3 * this.streamCount;
    this.states[at] = stream.bound;
    this.states[at + 1] = stream.added;
    this.states[at + 2] = stream.clears;
    this.streams[this.streamCount++] = stream;
  }
}

const pollsOf = memoized((batch: Batch) => new Polls(batch));

class Polls {
  readonly waiting: GpuCounts[] = [];
  private readonly idle = Array.from({ length: mostPolls }, () => new Poll());

  constructor(private readonly batch: Batch) {
    batch.sendPolls = () => this.send();
  }

  private send(): void {
    const { batch, waiting, idle } = this;
    if (waiting.length === 0 || idle.length === 0) return;
    const poll = idle.pop()!;
    for (let i = 0; i < waiting.length; i++) poll.add(waiting[i]);
    waiting.length = 0;
    const arrive = (words?: Int32Array): void => {
      poll.arrive(words);
      idle.push(poll);
      if (waiting.length > 0) batch.submitSoon();
    };
    batch.finishStreams();
    poll.send(batch).then(arrive, () => arrive());
  }
}
