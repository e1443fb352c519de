import type { StreamLayout } from '../../../shaders/language/kernel';
import { chore, outside, place, tableStart } from '../../../shaders/language/wgsl/calling';
import { header } from '../../../shaders/language/wgsl/header';
import { mostWordsRead } from '../../compiler/linked-record';
import { grownCapacity } from '../executor';
import { type Arena, blockWords, mostArenas } from './arena';
import { type Batch, beforeJobs } from './batch';
import { addChore, choreTurn, setStream, slicesFor } from './chores';
import { usage } from './commands';

export const headerBytes = header.words * 4;

/** Stands among the bits of arenas for a stream that has a buffer of its own, or lacks room. */
export const inNoArena = 1 << mostArenas;

type Columns = readonly (number | undefined)[];

/**
 * Where a stream's header and entries are: in a block of an arena, or for good in a buffer of its own, if it is large,
 * is drawn from or finds every arena full.
 */
export class StreamStorage {
  bound = 0;
  capacity = 0;
  /** The bit of the arena that it has a block in, or `inNoArena` with a buffer of its own, or else 0. */
  arenaBit = 0;
  arena: Arena;
  /** Until it has a block, it is the header of zeros at 0, which every arena has. */
  address = 0;
  own?: GPUBuffer = undefined;
  /** In the batch in hand: where the table says where it is, and the last turns that write it and that use it. */
  place = 0;
  lastWrite = beforeJobs;
  lastUse = beforeJobs;
  protected lent?: GPUBuffer = undefined;
  /** What an `update` writes to, since many workgroups cannot pack a buffer in place. */
  private spare?: GPUBuffer = undefined;
  private blockWords = 0;
  private serial = -1;
  /** The bound at the start of the batch, or -1 once it is due to move then. */
  private firstBound = 0;

  constructor(
    protected readonly batch: Batch,
    readonly layout: StreamLayout,
    public width: number,
  ) {
    this.arena = batch.arenas[0];
  }

  get stride(): number {
    return this.layout === 'columns' ? this.capacity : this.width;
  }

  noteRead(turn: number): void {
    if (turn > this.lastUse) this.lastUse = turn;
  }

  noteWrite(turn: number): void {
    this.lastWrite = this.lastUse = turn;
  }

  /** Its `arenaBit`, if it has room for so many entries. */
  arenaBitWith(count: number): number {
    return count > this.capacity ? inNoArena : this.arenaBit;
  }

  /** Whether an arena may hold it with so many entries. */
  isSmallWith(count: number): boolean {
    return !this.own && (count <= this.capacity || this.batch.mayHold(count * this.width));
  }

  /** Makes room in this arena, if it can. It must be small. Call it after `enter`. */
  fitIn(arena: Arena, count: number): boolean {
    if (this.address && arena === this.arena) return count <= this.capacity || this.moveInArena(count);
    return (!this.address && count === 0) || this.copyTo(arena, this, count);
  }

  /** Likewise, in its own arena or a later one. */
  fitInAny(count: number): boolean {
    if (!this.isSmallWith(count)) return false;
    for (let index = this.address ? this.arena.index : this.batch.roomyArena; index < mostArenas; index++)
      if (this.fitIn(this.batch.arenaAt(index), count)) return true;
    return false;
  }

  /** Makes room in a buffer of its own. Call it after `enter`. */
  fitInOwn(count: number, ceiling: number): GPUBuffer {
    if (count > this.capacity) this.moveToOwn(grownCapacity(this.capacity, count, ceiling));
    else if (!this.own) this.moveToOwn(this.capacity);
    return this.own!;
  }

  /** The old buffer stays readable for the job that fills the new one. */
  flip(): void {
    [this.own, this.spare] = [this.spare ?? this.createBuffer(), this.own];
  }

  /** Gives a function for when the batch is encoded, since a stream in the arena may yet grow. */
  locate(): () => { resource: GPUBufferBinding; stride: number } {
    const { own, arena, stride, batch, place: at } = this;
    if (own) return () => ({ resource: { buffer: own }, stride });
    return () => ({
      resource: { buffer: arena.buffer, offset: 4 * batch.table.words[at + place.address] },
      stride: batch.table.words[at + place.stride],
    });
  }

  rearrange(from: Columns): void {
    if (from.length === this.width && from.every((column, i) => column === i)) return;
    if (this.serial === this.batch.serial) this.batch.submitJobs();
    this.enter();
    if (!this.own && !this.address) this.width = from.length;
    else if (this.own || !this.moveInArena(this.bound, from)) this.moveToOwn(this.capacity, from);
  }

  dispose(): void {
    this.vacate();
    this.bound = this.capacity = 0;
    this.leave();
  }

  /** From here on the batch takes the stream as it now is for the one that it started with. */
  protected leave(): void {
    this.serial = -1;
  }

  /** Call it before the stream's first use in a batch, and before its bound rises. */
  protected enter(): void {
    const { batch } = this;
    if (this.serial === batch.serial) return;
    this.serial = batch.serial;
    this.lastWrite = this.lastUse = beforeJobs;
    this.firstBound = this.bound;
    this.place = batch.addPlace(this.own ? outside : this.address, this.stride);
  }

  /** Takes a new block, and fills it from a stream in another arena, which may be itself. */
  protected copyTo(arena: Arena, source: StreamStorage, count: number): boolean {
    const { batch } = this;
    const { arena: oldArena, address: old, stride, bound } = source;
    if (!this.takeBlock(arena, count)) return false;
    this.place = batch.addPlace(this.address, this.stride);
    this.firstBound = -1;
    if (this.layout === 'records' && bound === 0) return true;
    if (old) {
      const turn = batch.dispatches.open(batch.pipelines.chores, arena.index, oldArena);
      this.addMove(turn, batch.addPlace(outside + old, stride), bound);
      source.noteRead(turn);
      this.noteWrite(turn);
    } else this.addMove(this.firstTurn(), tableStart.noPlace, 0);
    return true;
  }

  protected moveToOwn(capacity: number, from?: Columns): void {
    const { batch, own: old, capacity: oldCapacity, place: oldPlace, bound } = this;
    this.vacate();
    this.capacity = capacity;
    this.width = from?.length ?? this.width;
    const own = (this.own = this.createBuffer());
    this.arenaBit = inNoArena;
    this.place = batch.addPlace(outside, this.stride);
    const isRecords = this.layout === 'records';
    if (isRecords && bound === 0) return;
    if (!old) return this.addMove(choreTurn(batch, this.arena, beforeJobs, own), oldPlace, bound, from);
    const columns = isRecords ? [] : (from ?? [...Array(this.width).keys()]);
    batch.alone(() => {
      const encoder = batch.commands.copies();
      encoder.copyBufferToBuffer(old, 0, own, 0, isRecords ? old.size : headerBytes);
      columns.forEach((column, i) => {
        if (column === undefined) return;
        const [start, to] = [headerBytes + column * oldCapacity * 4, headerBytes + i * capacity * 4];
        encoder.copyBufferToBuffer(old, start, own, to, oldCapacity * 4);
      });
    });
  }

  private firstTurn(): number {
    const { batch, arena } = this;
    return batch.dispatches.assign(arena.index, batch.pipelines.chores, arena.index);
  }

  /** It moves before any job, and all then find it in the new block. So growing never parts a job from its like. */
  private moveInArena(count: number, from?: Columns): boolean {
    const { batch, address: old, stride, firstBound } = this;
    if (!this.takeBlock(this.arena, count, from?.length)) return false;
    batch.setPlace(this.place, this.address, this.stride);
    if (firstBound >= 0) this.addMove(this.firstTurn(), batch.addPlace(old, stride), firstBound, from);
    this.firstBound = -1;
    return true;
  }

  private addMove(turn: number, oldPlace: number, bound: number, from?: Columns): void {
    const { batch, width } = this;
    const columns = this.layout === 'columns' ? width : 1;
    const at = addChore(batch, turn, chore.move, slicesFor((bound * width) / columns), 6 + columns);
    const { words } = batch.table;
    setStream(batch, at, oldPlace, bound);
    setStream(batch, at + 2, this.place, 0);
    words[at + 4] = width / columns;
    words[at + 5] = columns;
    for (let i = 0; i < columns; i++) words[at + 6 + i] = from ? (from[i] ?? -1) : i;
  }

  private takeBlock(arena: Arena, count: number, width = this.width): boolean {
    const words = header.words + count * width;
    const address = this.batch.mayHold(count * width) ? arena.allocate(words) : 0;
    if (!address) return false;
    this.vacate();
    this.arena = arena;
    this.arenaBit = 1 << arena.index;
    this.address = address;
    this.width = width;
    this.blockWords = blockWords(words);
    this.capacity = ((this.blockWords - header.words) / width) | 0;
    return true;
  }

  private vacate(): void {
    const { batch, own, spare } = this;
    if (this.address) batch.retireBlock(this.arena, this.address, this.blockWords);
    if (own && own !== this.lent) batch.retire(own);
    if (spare) batch.retire(spare);
    this.address = this.arenaBit = 0;
    this.own = this.spare = undefined;
  }

  private createBuffer(): GPUBuffer {
    return this.batch.device.createBuffer({
      label: 'kunai stream',
      // A kernel may always read entry 0, and a draw may bind all that its first instance reads.
      size: headerBytes + Math.max(Math.max(this.capacity, 1) * this.width, mostWordsRead) * 4,
      usage: usage.storage | usage.copySource | usage.copyTarget | usage.vertex | usage.indirect,
    });
  }
}
