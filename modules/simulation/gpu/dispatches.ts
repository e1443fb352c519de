/** Puts the jobs of a batch into few dispatches, in an order that keeps each after those that it depends on. */
import { tableStart } from '../../../shaders/language/wgsl/calling';
import type { Commands } from './commands';
import type { Pipeline } from './pipelines';
import type { Table } from './table';

/** A pipeline that jobs share, and its dispatches in the batch in hand. */
export class Track {
  /** Rising. */
  readonly turns: number[] = [];
  turnCount = 0;

  constructor(readonly pipeline: Pipeline) {}
}

/** One dispatch, or else commands of its own. */
interface Turn {
  track?: Track;
  /** What a chore takes as its other buffer. */
  other?: GPUBuffer;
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
  join(track: Track, after: number): number {
    const { turns, turnCount } = track;
    let index = turnCount;
    while (index > 0 && turns[index - 1] > after) index--;
    if (index === turnCount) turns[track.turnCount++] = this.open(track);
    return turns[index];
  }

  /** A turn after all others, which `join` never gives out. */
  open(track?: Track, other?: GPUBuffer, encode?: () => void): number {
    const turn = (this.turns[this.count] ??= { track, other, encode, workgroups: 0, nextTicket: 0 });
    turn.track = track;
    turn.other = other;
    turn.encode = encode;
    turn.workgroups = 0;
    return this.count++;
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
  encode(commands: Commands, most: number, bindGroupWith: (other?: GPUBuffer) => GPUBindGroup): void {
    let bound: Turn | undefined;
    for (let i = 0; i < this.count; i++) {
      const turn = this.turns[i];
      if (turn.encode) {
        turn.encode();
        bound = undefined;
      } else if (turn.workgroups > 0) {
        const pass = commands.compute();
        if (!bound || turn.other !== bound.other) pass.setBindGroup(0, bindGroupWith(turn.other));
        if (turn.track !== bound?.track) pass.setPipeline(turn.track!.pipeline.get());
        for (let left = turn.workgroups; left > 0; left -= most) pass.dispatchWorkgroups(Math.min(left, most));
        bound = turn;
      }
    }
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const turn = this.turns[i];
      if (turn.track) turn.track.turnCount = 0;
      turn.track = turn.other = turn.encode = undefined;
    }
    this.count = this.workgroups = this.jobWords = 0;
  }
}
