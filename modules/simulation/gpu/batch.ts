/** All the work from one submission to the next. Jobs are only noted, and become commands when it is submitted. */
import { groupSize, header, place, tableStart } from '../../../shaders/language/wgsl/calling';
import { Arena, blockWords } from './arena';
import { Commands, largestBinding } from './commands';
import { Polls } from './counts';
import { Dispatches } from './dispatches';
import { Pipelines } from './pipelines';
import { Table, WorkBuffer } from './table';

/** The share of the arena that streams leave to scratch. */
const scratchShare = 1 / 4;
const mostTurns = 2048;

/** Streams move to larger blocks in this turn, before any job, so that growing never parts a job from its like. */
export const firstTurn = 0;

export class Batch {
  /** Counts the submissions. */
  serial = 0;
  readonly commands: Commands;
  readonly pipelines: Pipelines;
  readonly arena: Arena;
  readonly dispatches = new Dispatches();
  readonly polls = new Polls();
  readonly table: Table;
  /** For jobs that run alone. Small jobs do not shift their records, so their bind groups last. */
  readonly loneTable: Table;
  /** Whatever has work to add before the batch is submitted. */
  readonly unfinished: { finishBatch(): void }[] = [];
  private readonly ticketsTaken: WorkBuffer;
  private readonly outgoing: WorkBuffer;
  private outgoingWords = 0;
  private arrival?: Promise<Int32Array>;
  private send?: (contents: Promise<ArrayBuffer>) => void;
  private readonly mostWords: number;
  private readonly mostWorkgroups: number;
  private isDue = false;
  private scratchAt = 0;
  private scratchEnd = 0;
  /** Pairs of an address and a size. */
  private readonly retiredBlocks: number[] = [];
  private readonly retiredBuffers: GPUBuffer[] = [];

  constructor(readonly device: GPUDevice) {
    this.mostWords = largestBinding(device) / 4;
    this.mostWorkgroups = device.limits.maxComputeWorkgroupsPerDimension;
    this.commands = new Commands(device);
    this.pipelines = new Pipelines(device);
    this.arena = new Arena(device);
    this.table = new Table(device);
    this.loneTable = new Table(device);
    this.ticketsTaken = new WorkBuffer(device, 'kunai tickets');
    this.outgoing = new WorkBuffer(device, 'kunai read-back');
    this.begin();
  }

  /** The buffer that goes back to the host. Ask only while the batch is being encoded. */
  get readBack(): GPUBuffer {
    return this.outgoing.holding(this.outgoingWords);
  }

  get isEmpty(): boolean {
    return this.table.length === tableStart.words && this.dispatches.count === 1 && this.unfinished.length === 0;
  }

  /** The most entries that a stream of this width can hold. */
  capacity(width: number): number {
    const entries = Math.floor((this.mostWords - header.words) / width);
    return Math.min(entries, this.mostWorkgroups * groupSize);
  }

  /** Call it between jobs. It submits a batch that is in danger of outgrowing a buffer. */
  makeRoom(): void {
    const { table, loneTable, dispatches } = this;
    const words = table.length + 2 * dispatches.workgroups + loneTable.length + this.outgoingWords;
    if (words > this.arena.largestBlock || dispatches.count > mostTurns) this.submitJobs();
  }

  addPlace(address: number, stride: number): number {
    const at = this.table.append(place.words);
    this.setPlace(at, address, stride);
    return at;
  }

  setPlace(at: number, address: number, stride: number): void {
    this.table.words[at + place.address] = address;
    this.table.words[at + place.stride] = stride;
  }

  /** Has `encode` record commands after those of all the work so far. */
  alone(encode: () => void): number {
    return this.dispatches.open(undefined, undefined, encode);
  }

  /** A block for a stream, or 0 if there is no room. */
  allocate(words: number): number {
    const { arena } = this;
    return arena.used + blockWords(words) > arena.limit * (1 - scratchShare) ? 0 : arena.allocate(words);
  }

  /** Words of the arena that last until the batch is submitted, or 0 if there is no room. Call it between jobs. */
  scratch(words: number): number {
    if (this.scratchAt + words <= this.scratchEnd) return (this.scratchAt += words) - words;
    const { arena } = this;
    if (words > arena.largestBlock) return 0;
    const size = blockWords(Math.max(words, arena.largestBlock / 64));
    const address = arena.allocate(size) || (this.submitJobs(), arena.allocate(size));
    if (!address) return 0;
    this.retiredBlocks.push(address, size);
    if (size - words > this.scratchEnd - this.scratchAt) {
      this.scratchAt = address + words;
      this.scratchEnd = address + size;
    }
    return address;
  }

  /** Jobs change places within a batch, so a block is not used again before the next. */
  retireBlock(address: number, words: number): void {
    if (this.isEmpty) this.arena.release(address, words);
    else this.retiredBlocks.push(address, words);
  }

  retire(buffer: GPUBuffer): void {
    if (this.isEmpty) buffer.destroy();
    else this.retiredBuffers.push(buffer);
  }

  /** Returns the offset of so many words of `readBack`. */
  reserveReadBack(words: number): number {
    return (this.outgoingWords += words) - words;
  }

  /** The contents of `readBack`, some time after the batch is submitted. */
  whenRead(): Promise<Int32Array> {
    return (this.arrival ??= new Promise<ArrayBuffer>((send) => (this.send = send)).then(
      (bytes) => new Int32Array(bytes),
    ));
  }

  finishStreams(): void {
    const { unfinished } = this;
    while (unfinished.length > 0) unfinished.pop()!.finishBatch();
  }

  submit(): void {
    this.polls.send(this);
    this.submitJobs();
  }

  submitSoon(): void {
    if (!this.isDue) queueMicrotask(this.submitDue);
    this.isDue = true;
  }

  /** Sends no poll. `around` is given the recording of the commands, to add its own before and after. */
  submitJobs(around?: (record: () => void) => void): void {
    if (this.isEmpty) return;
    this.finishStreams();
    const { commands, dispatches, table, arena, retiredBlocks } = this;
    dispatches.writeTickets(table);
    const shared = [table.buffer, arena.buffer, this.ticketsTaken.holding(1)];
    if (dispatches.workgroups > 0) commands.copies().clearBuffer(shared[2]);
    const bindGroupWith = (other = this.readBack): GPUBindGroup =>
      commands.bindGroup(
        this.pipelines.batchLayout,
        [...shared, other].map((buffer) => ({ buffer })),
      );
    const record = (): void => dispatches.encode(commands, this.mostWorkgroups, bindGroupWith);
    if (around) around(record);
    else record();
    this.send?.(commands.download(this.readBack, 4 * this.outgoingWords));
    if (dispatches.workgroups > 0) table.upload();
    this.loneTable.upload();
    commands.submit();

    while (retiredBlocks.length > 0) {
      const words = retiredBlocks.pop()!;
      arena.release(retiredBlocks.pop()!, words);
    }
    while (this.retiredBuffers.length > 0) this.retiredBuffers.pop()!.destroy();
    this.serial++;
    this.begin();
  }

  private readonly submitDue = (): void => {
    this.isDue = false;
    this.submit();
  };

  private begin(): void {
    this.table.restart(tableStart.words);
    this.loneTable.restart(0);
    this.outgoingWords = this.scratchAt = this.scratchEnd = 0;
    this.arrival = this.send = undefined;
    this.dispatches.clear();
    this.dispatches.open(this.pipelines.chores);
  }
}
