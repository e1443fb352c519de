/** All the work from one submission to the next. Jobs are only noted, and become commands when it is submitted. */
import { groupSize, inScratch, place, tableStart } from '../../../shaders/language/wgsl/calling';
import { header } from '../../../shaders/language/wgsl/header';
import { Arena, mostArenas, wordLimitOn } from './arena';
import { Commands, largestBinding } from './commands';
import { Dispatches, type HasBuffer } from './dispatches';
import { Pipelines } from './pipelines';
import { ReadBack } from './read-back';
import { Table, WorkBuffer } from './table';

const mostTurns = 2048;
const mostBlockWords = 2 ** 22;

/** The turns up to this one come before any job. Each arena has one, in which its streams move to larger blocks. */
export const beforeJobs = mostArenas - 1;

export class Batch {
  /** Counts the submissions. */
  serial = 0;
  readonly commands: Commands;
  readonly pipelines: Pipelines;
  /** A further one opens when the last is full. All the streams of a job must be in the same. */
  readonly arenas: Arena[] = [];
  /** The most words that a stream may take of an arena, or of the scratch. */
  private readonly largestBlock: number;
  readonly dispatches = new Dispatches();
  /** Adds the reads of counts, just before a submission. */
  sendPolls?: () => void = undefined;
  readonly table: Table;
  /** For jobs that run alone. Small jobs do not shift their records, so their bind groups last. */
  readonly loneTable: Table;
  /** Whatever has work to add before the batch is submitted. */
  readonly unfinished: { finishBatch(): void }[] = [];
  private readonly ticketsTaken: WorkBuffer;
  private readonly outgoing: WorkBuffer;
  private reads?: ReadBack = undefined;
  private readonly wordLimit: number;
  private readonly mostWords: number;
  private readonly mostWorkgroups: number;
  private isDue = false;
  private readonly scratch: WorkBuffer;
  private scratchWords = 0;
  /** The number of an arena, an address and a size for each. */
  private readonly retiredBlocks: number[] = [];
  private readonly retiredBuffers: GPUBuffer[] = [];

  constructor(readonly device: GPUDevice) {
    this.mostWords = largestBinding(device) / 4;
    this.mostWorkgroups = device.limits.maxComputeWorkgroupsPerDimension;
    this.commands = new Commands(device);
    this.pipelines = new Pipelines(device);
    this.wordLimit = wordLimitOn(device);
    this.largestBlock = Math.min(this.wordLimit / 8, mostBlockWords);
    this.arenaAt(0);
    this.table = new Table(device);
    this.loneTable = new Table(device);
    this.ticketsTaken = new WorkBuffer(device, 'kunai tickets');
    this.scratch = new WorkBuffer(device, 'kunai scratch');
    this.outgoing = new WorkBuffer(device, 'kunai read-back');
    this.begin();
  }

  /** The buffer that goes back to the host. Ask only while the batch is being encoded. */
  get readBackBuffer(): GPUBuffer {
    return this.outgoing.holding(this.reads?.words ?? 0);
  }

  /** Whoever asks must reserve some of it. */
  get readBack(): ReadBack {
    return (this.reads ??= new ReadBack());
  }

  get isEmpty(): boolean {
    return (
      this.table.length === tableStart.words && this.dispatches.count === mostArenas && this.unfinished.length === 0
    );
  }

  /** The most entries that a stream of this width can hold. */
  capacity(width: number): number {
    const entries = Math.floor((this.mostWords - header.words) / width);
    return Math.min(entries, this.mostWorkgroups * groupSize);
  }

  /** Call it between jobs. It submits a batch that is in danger of outgrowing a buffer. */
  makeRoom(): void {
    const { table, loneTable, dispatches } = this;
    const words = table.length + 2 * dispatches.workgroups + loneTable.length + (this.reads?.words ?? 0);
    if (words > this.largestBlock || dispatches.count > mostTurns) this.submitJobs();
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
    return this.dispatches.open(undefined, undefined, undefined, encode);
  }

  /** Whether an arena, or the scratch, takes a stream whose entries have so many words. */
  mayHold(entryWords: number): boolean {
    return header.words + entryWords <= this.largestBlock;
  }

  arenaAt(index: number): Arena {
    return (this.arenas[index] ??= new Arena(this.device, index, this.wordLimit));
  }

  /** The number of the arena in which streams start that no job ties to another. */
  get roomyArena(): number {
    let index = 0;
    while (index < mostArenas - 1 && this.arenas[index]?.isRoomy === false) index++;
    return index;
  }

  /** The address of a stream that lasts until the batch is submitted, or 0 if it is too large. Call it between jobs. */
  addScratch(entryWords: number): number {
    if (!this.mayHold(entryWords)) return 0;
    const words = header.words + entryWords;
    if (this.scratchWords + words > this.wordLimit) this.submitJobs();
    return inScratch + (this.scratchWords += words) - words;
  }

  /** Jobs change places within a batch, so a block is not used again before the next. */
  retireBlock(arena: Arena, address: number, words: number): void {
    if (this.isEmpty) arena.release(address, words);
    else this.retiredBlocks.push(arena.index, address, words);
  }

  retire(buffer: GPUBuffer): void {
    if (this.isEmpty) buffer.destroy();
    else this.retiredBuffers.push(buffer);
  }

  finishStreams(): void {
    const { unfinished } = this;
    while (unfinished.length > 0) unfinished.pop()!.finishBatch();
  }

  submit(): void {
    this.sendPolls?.();
    this.submitJobs();
  }

  /** Submits when the running script ends, unless that happens sooner: each submission is dear, so steps and drawing share one. */
  submitSoon(): void {
    if (!this.isDue) queueMicrotask(this.submitDue);
    this.isDue = true;
  }

  /** Sends no poll. `around` is given the recording of the commands, to add its own before and after. */
  submitJobs(around?: (record: () => void) => void): void {
    if (this.isEmpty) return;
    this.finishStreams();
    const { commands, dispatches, table, retiredBlocks } = this;
    dispatches.writeTickets(table);
    const ticketsTaken = this.ticketsTaken.holding(1);
    if (dispatches.workgroups > 0) commands.copies().clearBuffer(ticketsTaken);
    const bindGroupWith = (arena: number, other?: HasBuffer): GPUBindGroup => {
      const scratch = this.scratch.holding(this.scratchWords);
      const buffers = [
        table.buffer,
        this.arenas[arena].buffer,
        ticketsTaken,
        scratch,
        other?.buffer ?? this.readBackBuffer,
      ];
      return commands.bindGroup(
        this.pipelines.batchLayout,
        buffers.map((buffer) => ({ buffer })),
      );
    };
    const record = (): void => dispatches.encode(commands, this.mostWorkgroups, bindGroupWith);
    if (around) around(record);
    else record();
    this.reads?.send(commands.download(this.readBackBuffer, 4 * this.reads.words));
    if (dispatches.workgroups > 0) table.upload();
    this.loneTable.upload();
    commands.submit();

    for (let i = 0; i < retiredBlocks.length; i += 3)
      this.arenas[retiredBlocks[i]].release(retiredBlocks[i + 1], retiredBlocks[i + 2]);
    retiredBlocks.length = 0;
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
    this.scratchWords = 0;
    this.reads = undefined;
    this.dispatches.clear();
    for (let turn = 0; turn <= beforeJobs; turn++) this.dispatches.open();
  }
}
