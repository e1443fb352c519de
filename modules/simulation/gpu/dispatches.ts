/**
 * Puts the jobs of a batch into few dispatches, in an order that keeps each after those that it depends on.
 *
 * A _turn_ is a number that names a dispatch, and a greater one runs later. Its low bits count the dispatches as they
 * were opened, and its high bits are a stage. Kernels open in the present stage, and chores in the next. So chores wait
 * until a kernel needs what one of them does, and by then many share a dispatch.
 */
import { tableStart } from '../../../shaders/language/wgsl/calling';
import type { Commands } from './commands';
import type { Pipeline } from './pipeline';
import type { Table } from './table';

const stageSize = 1 << 18;
const indexOf = (turn: number): number => turn & (stageSize - 1);

/** A pipeline that jobs share. */
export class Track {
  /** The last turn that `join` has opened for it in the batch in hand. */
  lastTurn = -1;

  /** `waits`: its dispatches come as late as they can. */
  constructor(
    readonly pipeline: Pipeline,
    readonly waits = false,
  ) {}
}

/** A buffer is asked for only when the batch is encoded, since that of an arena is replaced as it grows. */
export interface HasBuffer {
  readonly buffer: GPUBuffer;
}

/** One dispatch, or else commands of its own. */
class Dispatch {
  track: Track | undefined = undefined;
  arena = 0;
  /** The turn that `join` opened for its track before this one. */
  earlier = -1;
  workgroups = 0;
  nextTicket = 0;
  /** What a chore takes as its other buffer. */
  other: HasBuffer | undefined = undefined;
  encode: (() => void) | undefined = undefined;
}

export class Dispatches {
  count = 0;
  workgroups = 0;
  /** The turn that comes after all others. */
  lastTurn = -1;
  /** The least turn of the present stage. */
  private stage = 0;
  private readonly opened: Dispatch[] = [];
  /** Their indices in the order in which they run, and then those of the next stage. Both lists are used again. */
  private readonly order: number[] = [];
  private readonly waiting: number[] = [];
  private waitingCount = 0;
  /** The index of the dispatch, the record and the number of workgroups of each job. */
  private jobs = new Int32Array(3 * 256);
  private jobWords = 0;

  /** The first dispatch of a track in an arena that comes after a turn. Jobs with like histories so end up together. */
  join(track: Track, arena: number, after: number): number {
    let found = -1;
    for (let turn = track.lastTurn; turn > after;) {
      const dispatch = this.opened[indexOf(turn)];
      if (dispatch.arena === arena) found = turn;
      turn = dispatch.earlier;
    }
    return found < 0 ? this.extend(track, arena, after) : found;
  }

  /** A turn after all others, which `join` never gives out. */
  open(track?: Track, arena = 0, other?: HasBuffer, encode?: () => void): number {
    this.endWait();
    return this.addDispatch(false, track, arena, other, encode);
  }

  /** Gives its work to a turn that was opened without any. */
  assign(turn: number, track: Track, arena: number): number {
    const dispatch = this.opened[indexOf(turn)];
    dispatch.track = track;
    dispatch.arena = arena;
    return turn;
  }

  add(turn: number, record: number, workgroups: number): void {
    const at = this.jobWords;
    if (at === this.jobs.length) this.growJobs();
    const { jobs } = this;
    jobs[at] = indexOf(turn);
    jobs[at + 1] = record;
    jobs[at + 2] = workgroups;
    this.jobWords = at + 3;
    this.opened[indexOf(turn)].workgroups += workgroups;
    this.workgroups += workgroups;
  }

  /** Gives each workgroup its job, and its number within that. Nothing may be added afterwards. */
  writeTickets(table: Table): void {
    this.endWait();
    const { opened, order, jobs, jobWords } = this;
    let next = table.append(2 * this.workgroups);
    const { words } = table;
    words[tableStart.tickets] = next;
    for (let i = 0; i < this.count; i++) {
      const dispatch = opened[order[i]];
      dispatch.nextTicket = next;
      next += 2 * dispatch.workgroups;
    }
    for (let i = 0; i < jobWords; i += 3) {
      const dispatch = opened[jobs[i]];
      let ticket = dispatch.nextTicket;
      for (let slice = 0, record = jobs[i + 1], slices = jobs[i + 2]; slice < slices; slice++) {
        words[ticket++] = record;
        words[ticket++] = slice;
      }
      dispatch.nextTicket = ticket;
    }
  }

  /** `most` is the device's limit on the workgroups of one dispatch. */
  encode(commands: Commands, most: number, bindGroupWith: (arena: number, other?: HasBuffer) => GPUBindGroup): void {
    let bound: Dispatch | undefined;
    for (let i = 0; i < this.count; i++) {
      const dispatch = this.opened[this.order[i]];
      const { track, arena, other, encode, workgroups } = dispatch;
      if (encode) {
        encode();
        bound = undefined;
      } else if (workgroups > 0) {
        const pass = commands.compute();
        if (!bound || arena !== bound.arena || other !== bound.other) pass.setBindGroup(0, bindGroupWith(arena, other));
        if (track !== bound?.track) pass.setPipeline(track!.pipeline.get());
        for (let left = workgroups; left > 0; left -= most) pass.dispatchWorkgroups(Math.min(left, most));
        bound = dispatch;
      }
    }
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const dispatch = this.opened[i];
      if (dispatch.track) dispatch.track.lastTurn = -1;
      dispatch.track = dispatch.other = dispatch.encode = undefined;
    }
    this.count = this.workgroups = this.jobWords = this.waitingCount = this.stage = 0;
    this.lastTurn = -1;
  }

  private extend(track: Track, arena: number, after: number): number {
    if (!track.waits && after >= this.stage + stageSize) this.endWait();
    const turn = this.addDispatch(track.waits, track, arena);
    this.opened[indexOf(turn)].earlier = track.lastTurn;
    return (track.lastTurn = turn);
  }

  private addDispatch(waits: boolean, track: Track | undefined, arena: number, other?: HasBuffer, encode?: () => void) {
    const index = this.count++;
    const dispatch = (this.opened[index] ??= new Dispatch());
    dispatch.track = track;
    dispatch.arena = arena;
    dispatch.other = other;
    dispatch.encode = encode;
    dispatch.workgroups = 0;
    if (waits) this.waiting[this.waitingCount++] = index;
    else this.order[index - this.waitingCount] = index;
    const turn = this.stage + (waits ? stageSize : 0) + index;
    this.lastTurn = Math.max(this.lastTurn, turn);
    return turn;
  }

  private endWait(): void {
    const { waitingCount } = this;
    if (waitingCount === 0) return;
    for (let i = 0; i < waitingCount; i++) this.order[this.count - waitingCount + i] = this.waiting[i];
    this.waitingCount = 0;
    this.stage += stageSize;
  }

  private growJobs(): void {
    const old = this.jobs;
    (this.jobs = new Int32Array(2 * old.length)).set(old);
  }
}
