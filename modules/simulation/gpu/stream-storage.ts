import type { StreamLayout } from '../../../shaders/language/kernel';
import { chore, header, outside, place } from '../../../shaders/language/wgsl/calling';
import { grownCapacity } from '../executor';
import { blockWords } from './arena';
import { type Batch, firstTurn } from './batch';
import { addChore, choreTurn, setStream, slicesFor } from './chores';
import { usage } from './commands';

export const headerBytes = header.words * 4;

type Columns = readonly (number | undefined)[];

/**
 * Where a stream's header and entries are: in a block of the arena, or for good in a buffer of its own, if it is large,
 * is drawn from or finds the arena full.
 */
export class StreamStorage {
  bound = 0;
  capacity = 0;
  /** In the arena. Until it has a block, it is the header of zeros at 0. */
  address = 0;
  own?: GPUBuffer = undefined;
  /** In the batch in hand: where the table says where it is, and the last turns that write it and that use it. */
  place = 0;
  lastWrite = firstTurn;
  lastUse = firstTurn;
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
  ) {}

  get stride(): number {
    return this.layout === 'columns' ? this.capacity : this.width;
  }

  /** Makes room in the arena, if it can. Call it after `enter`. */
  fitInArena(count: number): boolean {
    return !this.own && (count <= this.capacity || this.moveInArena(count));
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
    const { own, stride, batch, place: at } = this;
    if (own) return () => ({ resource: { buffer: own }, stride });
    return () => ({
      resource: { buffer: batch.arena.buffer, offset: 4 * batch.table.words[at + place.address] },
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
    this.serial = -1;
  }

  /** Call it before the stream's first use in a batch, and before its bound rises. */
  protected enter(): void {
    const { batch } = this;
    if (this.serial === batch.serial) return;
    this.serial = batch.serial;
    this.lastWrite = this.lastUse = firstTurn;
    this.firstBound = this.bound;
    this.place = batch.addPlace(this.own ? outside : this.address, this.stride);
  }

  /** Takes a new block for the host to fill, so that jobs which are yet to be submitted still see the old one. */
  protected startAfresh(count: number): boolean {
    const words = header.words + count * this.width;
    const address = this.own ? 0 : this.batch.allocate(words);
    if (address) this.takeBlock(address, words);
    this.serial = address ? -1 : this.serial;
    return address > 0;
  }

  protected moveToOwn(capacity: number, from?: Columns): void {
    const { batch, own: old, capacity: oldCapacity, place: oldPlace, bound } = this;
    this.vacate();
    this.capacity = capacity;
    this.width = from?.length ?? this.width;
    const own = (this.own = this.createBuffer());
    this.place = batch.addPlace(outside, this.stride);
    const isRecords = this.layout === 'records';
    if (isRecords && bound === 0) return;
    if (!old) return this.addMove(choreTurn(batch, firstTurn, own), oldPlace, bound, from);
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

  /** Every job of the batch then finds it in the new block, those that came before too. */
  private moveInArena(count: number, from?: Columns): boolean {
    const { batch, address: old, stride, firstBound } = this;
    const width = from?.length ?? this.width;
    const words = header.words + count * width;
    const address = batch.allocate(words);
    if (!address) return false;
    this.width = width;
    this.takeBlock(address, words);
    batch.setPlace(this.place, address, this.stride);
    if (firstBound >= 0) this.addMove(firstTurn, batch.addPlace(old, stride), firstBound, from);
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

  private takeBlock(address: number, words: number): void {
    this.vacate();
    this.address = address;
    this.blockWords = blockWords(words);
    this.capacity = ((this.blockWords - header.words) / this.width) | 0;
  }

  private vacate(): void {
    const { batch, own, spare } = this;
    if (this.address) batch.retireBlock(this.address, this.blockWords);
    if (own && own !== this.lent) batch.retire(own);
    if (spare) batch.retire(spare);
    this.address = 0;
    this.own = this.spare = undefined;
  }

  private createBuffer(): GPUBuffer {
    return this.batch.device.createBuffer({
      label: 'kunai stream',
      // Never empty, so that a kernel may always read entry 0.
      size: headerBytes + Math.max(this.capacity, 1) * this.width * 4,
      usage: usage.storage | usage.copySource | usage.copyTarget | usage.vertex | usage.indirect,
    });
  }
}
