/**
 * Puts the jobs of a batch into few dispatches, in an order that keeps each after those that it depends on.
 *
 * A _turn_ is a number that names a dispatch, and a greater one runs later. Its low bits count the dispatches as they
 * were opened, and its high bits are a stage. Kernels have the even stages and chores the odd ones, and a dispatch opens
 * in the first that its job allows. So effects that take turns between the two go through their stages side by side.
 */
import { tableStart } from '../../../shaders/language/wgsl/calling';
import type { Commands } from './commands';
import type { Pipeline } from './pipeline';
import type { Table } from './table';

const stageSize = 1 << 18;
const indexOf = (turn: number): number => turn & (stageSize - 1);
const stageOf = (turn: number): number => Math.floor(turn / stageSize);

function doubled<List extends Int32Array | Float64Array>(old: List, Kind: new (length: number) => List): List {
  const list = new Kind(2 * old.length);
  list.set(old);
  return list;
}

/** A pipeline that jobs share. */
export class Track {
  /** The last turn that `join` has opened for it in the batch in hand. */
  lastTurn = -1;

  constructor(
    readonly pipeline: Pipeline,
    readonly isChores = false,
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
  private readonly opened: Dispatch[] = [];
  /** Their turns, which `writeTickets` sorts. */
  private order = new Float64Array(256);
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
    return this.addDispatch(stageOf(Math.max(this.lastTurn, 0)), track, arena, other, encode);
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
    if (at === this.jobs.length) this.jobs = doubled(this.jobs, Int32Array);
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
    const { opened, jobs, jobWords } = this;
    const order = this.order.subarray(0, this.count).sort();
    let next = table.append(2 * this.workgroups);
    const { words } = table;
    words[tableStart.tickets] = next;
    for (let i = 0; i < this.count; i++) {
      const dispatch = opened[indexOf(order[i])];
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
      const dispatch = this.opened[indexOf(this.order[i])];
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
    this.count = this.workgroups = this.jobWords = 0;
    this.lastTurn = -1;
  }

  private extend(track: Track, arena: number, after: number): number {
    const least = stageOf(Math.max(after, track.lastTurn));
    const turn = this.addDispatch(least + ((least & 1) ^ Number(track.isChores)), track, arena);
    this.opened[indexOf(turn)].earlier = track.lastTurn;
    return (track.lastTurn = turn);
  }

  private addDispatch(
    stage: number,
    track: Track | undefined,
    arena: number,
    other?: HasBuffer,
    encode?: () => void,
  ): number {
    const index = this.count++;
    const dispatch = (this.opened[index] ??= new Dispatch());
    dispatch.track = track;
    dispatch.arena = arena;
    dispatch.other = other;
    dispatch.encode = encode;
    dispatch.workgroups = 0;
    if (index === this.order.length) this.order = doubled(this.order, Float64Array);
    const turn = stage * stageSize + index;
    this.order[index] = turn;
    this.lastTurn = Math.max(this.lastTurn, turn);
    return turn;
  }
}
