/** Puts the jobs of a batch into few dispatches, in an order that keeps each after those that it depends on. */
import { tableStart } from '../../../shaders/language/wgsl/calling';
import { type Arena, mostArenas } from './arena';
import type { Commands } from './commands';
import type { Pipeline } from './pipeline';
import type { Table } from './table';

/** A pipeline that jobs share, and its dispatches in the batch in hand. */
export class Track {
  /** For each arena, rising. The lists are used again, so only `counts` says how long they are. */
  readonly turns = Array.from({ length: mostArenas }, (): number[] => []);
  readonly counts = new Int32Array(mostArenas);

  constructor(readonly pipeline: Pipeline) {}
}

/** A buffer is asked for only when the batch is encoded, since that of an arena is replaced as it grows. */
export interface HasBuffer {
  readonly buffer: GPUBuffer;
}

/** One dispatch, or else commands of its own. */
interface Turn {
  track?: Track;
  arena?: Arena;
  /** What a chore takes as its other buffer. */
  other?: HasBuffer;
  encode?: () => void;
  workgroups: number;
  nextTicket: number;
}

export class Dispatches {
  /** Of turns. */
  count = 0;
  workgroups = 0;
  private readonly turns: Turn[] = [];
  /** The turn, the record and the number of workgroups of each job. */
  private readonly jobs: number[] = [];
  private jobWords = 0;

  /** The first dispatch of a track that comes after a turn. Jobs with like histories so end up together. */
  join(track: Track, arena: Arena, after: number): number {
    const turns = track.turns[arena.index];
    const count = track.counts[arena.index];
    let index = count;
    while (index > 0 && turns[index - 1] > after) index--;
    if (index === count) turns[track.counts[arena.index]++] = this.open(track, arena);
    return turns[index];
  }

  /** A turn after all others, which `join` never gives out. */
  open(track?: Track, arena?: Arena, other?: HasBuffer, encode?: () => void): number {
    const turn = (this.turns[this.count] ??= { track, arena, other, encode, workgroups: 0, nextTicket: 0 });
    turn.track = track;
    turn.arena = arena;
    turn.other = other;
    turn.encode = encode;
    turn.workgroups = 0;
    return this.count++;
  }

  /** Gives its work to a turn that was opened without any. */
  assign(turn: number, track: Track, arena: Arena): number {
    this.turns[turn].track = track;
    this.turns[turn].arena = arena;
    return turn;
  }

  add(turn: number, record: number, workgroups: number): void {
    const { jobs } = this;
    jobs[this.jobWords++] = turn;
    jobs[this.jobWords++] = record;
    jobs[this.jobWords++] = workgroups;
    this.turns[turn].workgroups += workgroups;
    this.workgroups += workgroups;
  }

  /** Gives each workgroup its job, and its number within that. */
  writeTickets(table: Table): void {
    const { turns, jobs } = this;
    let next = table.append(2 * this.workgroups);
    const { words } = table;
    words[tableStart.tickets] = next;
    for (let i = 0; i < this.count; next += 2 * turns[i++].workgroups) turns[i].nextTicket = next;
    for (let i = 0; i < this.jobWords; i += 3) {
      const turn = turns[jobs[i]];
      for (let slice = 0; slice < jobs[i + 2]; slice++) {
        words[turn.nextTicket++] = jobs[i + 1];
        words[turn.nextTicket++] = slice;
      }
    }
  }

  /** `most` is the device's limit on the workgroups of one dispatch. */
  encode(commands: Commands, most: number, bindGroupWith: (arena: Arena, other?: HasBuffer) => GPUBindGroup): void {
    let bound: Turn | undefined;
    for (let i = 0; i < this.count; i++) {
      const turn = this.turns[i];
      if (turn.encode) {
        turn.encode();
        bound = undefined;
      } else if (turn.workgroups > 0) {
        const pass = commands.compute();
        if (!bound || turn.arena !== bound.arena || turn.other !== bound.other)
          pass.setBindGroup(0, bindGroupWith(turn.arena!, turn.other));
        if (turn.track !== bound?.track) pass.setPipeline(turn.track!.pipeline.get());
        for (let left = turn.workgroups; left > 0; left -= most) pass.dispatchWorkgroups(Math.min(left, most));
        bound = turn;
      }
    }
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const turn = this.turns[i];
      if (turn.track) turn.track.counts[turn.arena!.index] = 0;
      turn.track = turn.arena = turn.other = turn.encode = undefined;
    }
    this.count = this.workgroups = this.jobWords = 0;
  }
}
