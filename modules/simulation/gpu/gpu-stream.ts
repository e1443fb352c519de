import { chore } from '../../../shaders/language/wgsl/calling';
import { header } from '../../../shaders/language/wgsl/header';
import { noLimit, type Stream, type StreamStatus } from '../executor';
import type { Arena } from './arena';
import { beforeJobs } from './batch';
import { addChore, choreTurn, setStream, slicesFor } from './chores';
import { deliver, type Reader } from './read-back';
import { headerBytes, StreamStorage } from './stream-storage';

/** The GPU's tallies wrap at 32 bits. */
const unwrapped = (tally: number, earlier: number): number => earlier + ((tally - earlier) | 0);

/** Jobs that add to one stream in turn. Each writes a piece of scratch, all at once, and two chores join the pieces. */
class Row {
  readonly pieces: number[] = [];
  count = 0;
  /** The stream's bound before them. */
  held = 0;
  lastTurn = beforeJobs;
}

/** Its count stays on the GPU; the host keeps a bound on it to size its work. */
export class GpuStream extends StreamStorage implements Stream {
  count = 0;
  offered = 0;
  lastLoss = 0;
  /** Every item that jobs may have added. */
  added = 0;
  clears = 0;
  /** What `clears` became at the last reset. */
  private lastReset = 0;
  /** While it holds what the host wrote. Instances share such a table, so each arena gets a copy of it. */
  private copies?: (GpuStream | undefined)[] = undefined;
  private row?: Row = undefined;

  /** It is its own, since a second object would be a second miss of the cache. */
  get status(): StreamStatus {
    return this;
  }

  /** For a renderer. From now on it has a buffer of its own, which starts with its header. */
  get buffer(): GPUBuffer {
    if (this.own) return this.own;
    this.use();
    const own = this.fitInOwn(this.bound, 0);
    this.batch.submit();
    return own;
  }

  /** Call it before a job takes its place and its turns. */
  use(): this {
    this.enter();
    if (this.row?.count) this.closeRow(this.row);
    return this;
  }

  /** The first arena that a job which uses it may run in. */
  get leastArena(): number {
    return this.address && !this.copies ? this.arena.index : -1;
  }

  /** Moves it, or a copy of it, to this arena, if there is room. Call it after `use`. */
  makeReadableIn(arena: Arena): boolean {
    const { copies, bound } = this;
    if (!copies || !this.address || arena === this.arena) return this.fitIn(arena, bound);
    const copy = (copies[arena.index] ??= new GpuStream(this.batch, this.layout, this.width)).use();
    if (!copy.address && !copy.copyTo(arena, this, bound)) return false;
    copy.bound = bound;
    return true;
  }

  /** The stream for a job to read, in an arena where it is readable. */
  readIn(arena: number): GpuStream {
    return this.arenaBit & ~(1 << arena) ? this.copies![arena]! : this;
  }

  /** A record may be as wide as several entries. Columns have no `recordWords`. */
  entriesFor(recordWords: number, items: number): number {
    return recordWords > this.width ? items * (recordWords / this.width) : items;
  }

  /** The bound after a job that adds up to `items`, and never takes the count past `limit`. */
  boundWith(items: number, limit: number): number {
    return Math.max(this.bound, Math.min(this.bound + items, limit));
  }

  /** There must be room. */
  admit(items: number, limit: number): void {
    if (this.copies) this.dropCopies();
    this.added += items;
    this.bound = this.boundWith(items, limit);
  }

  /** Makes room for such a job in a buffer of its own, and admits it. */
  admitAlone(items: number, limit: number, ceiling: number): GPUBuffer {
    const own = this.use().fitInOwn(this.boundWith(items, limit), ceiling);
    this.admit(items, limit);
    return own;
  }

  /** Whether a job that adds records to it must write a piece, so as not to wait for the job before. */
  get takesPieces(): boolean {
    return this.bound > 0 || !!this.own;
  }

  /** Adds the records that a job in this turn writes to a stream of scratch at `address`. */
  addPiece(address: number, items: number, turn: number): void {
    this.enter();
    const row = (this.row ??= new Row());
    if (row.count === 0) {
      row.held = this.bound;
      row.lastTurn = beforeJobs;
      this.batch.unfinished.push(this);
    }
    row.pieces[row.count++] = address;
    row.lastTurn = Math.max(row.lastTurn, turn);
    this.admit(items, noLimit);
  }

  finishBatch(): void {
    const { batch, own, row } = this;
    if (row?.count) this.closeRow(row);
    // A draw takes its count from the header, and knows nothing of the bound.
    else if (own && this.bound === 0) batch.alone(() => batch.commands.copies().clearBuffer(own, header.count * 4, 4));
  }

  /** Hands over the duty to destroy the present buffer, to a renderer whose frame may outlast it. */
  lend(): GPUBuffer {
    return (this.lent = this.buffer);
  }

  /** Moves out of a lent buffer that its borrower is about to destroy. */
  reclaim(): void {
    if (!this.own || this.own !== this.lent) return;
    this.use().moveToOwn(this.capacity);
    this.batch.submit();
  }

  async refresh(): Promise<StreamStatus> {
    const { bound, added, clears, offered } = this;
    const words = await this.download(0);
    const count = this.takeStatus(words, 0, bound, added, clears);
    return { count, offered: unwrapped(words[header.offered], offered), lastLoss: words[header.lastLoss] };
  }

  /** Takes a header that was read when its bound, `added` and `clears` were these, and returns the count then. */
  takeStatus(words: Int32Array, at: number, bound: number, added: number, clears: number): number {
    const count = Math.min(words[at + header.count], bound);
    if (clears < this.lastReset) return count;
    this.offered = unwrapped(words[at + header.offered], this.offered);
    this.lastLoss = words[at + header.lastLoss];
    if (clears === this.clears) {
      this.count = count;
      this.assumeAtMost(count + this.added - added);
    }
    return count;
  }

  assumeAtMost(count: number): void {
    if (count < this.bound) this.bound = count;
  }

  async read(maxEntries = Infinity): Promise<Int32Array> {
    const { width } = this;
    const most = Math.min(this.bound, maxEntries);
    const download = this.download(most);
    // A caller that awaits it at once has no later chance to submit.
    this.batch.submitSoon();
    const words = await download;
    return words.subarray(header.words, header.words + Math.min(words[header.count], most) * width);
  }

  /** Like `read`, for what every instance reads in every frame. */
  readTo(reader: Reader, maxEntries: number): void {
    const { batch, width } = this;
    const most = Math.min(this.bound, maxEntries);
    batch.makeRoom();
    if (this.use().own) {
      const arrive = (words?: Int32Array): void => deliver(reader, words, 0, most, width);
      this.download(most).then(arrive, () => arrive());
    } else batch.readBack.addReader(reader, this.copyToReadBack(most), most, width);
    batch.submitSoon();
  }

  write(words: Int32Array): void {
    const { batch } = this;
    const count = words.length / this.width;
    this.clear();
    // A write to the queue goes ahead of work that is still unsent, so that work keeps the old block.
    if (!this.own) this.dispose();
    if (this.use().fitInAny(count)) this.admit(count, count);
    else {
      this.admitAlone(count, count, 0);
      batch.submitJobs();
    }
    this.leave();
    this.copies = [];
    if (count === 0) return;
    const [buffer, start] = [this.own ?? this.arena.buffer, 4 * this.address];
    batch.device.queue.writeBuffer(buffer, start + header.count * 4, Uint32Array.of(count));
    batch.device.queue.writeBuffer(buffer, start + headerBytes, words as Int32Array<ArrayBuffer>);
  }

  prefetch(): number {
    // Its entries are on the GPU, but the object itself spans several lines of the cache.
    return this.bound | this.lastUse | this.count | this.lastReset;
  }

  clear(): void {
    if (this.lent && this.bound > 0) this.batch.unfinished.push(this);
    if (this.row) this.row.count = 0;
    if (this.copies) this.dropCopies();
    this.bound = this.count = 0;
    this.clears++;
  }

  /** It gives its memory back, so that an instance in a pool holds none. */
  reset(): void {
    this.clear();
    this.dispose();
    this.lastReset = this.clears;
    this.offered = this.lastLoss = 0;
  }

  override dispose(): void {
    if (this.row) this.row.count = 0;
    if (this.copies) this.dropCopies();
    super.dispose();
  }

  private dropCopies(): void {
    for (const copy of this.copies!) copy?.dispose();
    this.copies = undefined;
  }

  /** The header, and so many records. */
  private async download(entries: number): Promise<Int32Array> {
    const { batch } = this;
    batch.makeRoom();
    const { own } = this.use();
    const size = header.words + entries * this.width;
    if (own) {
      const download = (): Promise<ArrayBuffer> => batch.commands.download(own, 4 * size);
      return new Int32Array(await new Promise<ArrayBuffer>((send) => batch.alone(() => send(download()))));
    }
    const start = this.copyToReadBack(entries);
    return (await batch.readBack.contents).subarray(start, start + size);
  }

  /** Returns where its header will be. */
  private copyToReadBack(entries: number): number {
    const { batch } = this;
    const size = header.words + entries * this.width;
    const turn = choreTurn(batch, this.arena, this.lastWrite);
    const at = addChore(batch, turn, chore.read, slicesFor(size, 4), 3);
    setStream(batch, at, this.place, entries);
    this.noteRead(turn);
    return (batch.table.words[at + 2] = batch.readBack.reserve(size));
  }

  private closeRow(row: Row): void {
    const { batch, bound } = this;
    const { count, held, pieces } = row;
    row.count = 0;
    // Only what it held before has to move with it.
    this.bound = held;
    if (!this.fitInAny(bound)) this.fitInOwn(bound, batch.capacity(this.width));
    this.bound = bound;
    const list = batch.table.append(count);
    for (let i = 0; i < count; i++) batch.table.words[list + i] = pieces[i];
    const placing = choreTurn(
      batch,
      this.arena,
      Math.max(row.lastTurn, this.lastWrite),
      held > 0 ? this.own : undefined,
    );
    const copying = choreTurn(batch, this.arena, Math.max(placing, this.lastUse), this.own);
    this.addRowChore(placing, chore.placeRow, 1, held, count, list);
    this.addRowChore(copying, chore.copyRow, slicesFor(bound - held), held, count, list);
    this.noteWrite(copying);
  }

  private addRowChore(turn: number, kind: number, slices: number, held: number, count: number, list: number): void {
    const { batch } = this;
    const at = addChore(batch, turn, kind, slices, 4);
    setStream(batch, at, this.place, held);
    batch.table.words[at + 2] = count;
    batch.table.words[at + 3] = list;
  }
}
