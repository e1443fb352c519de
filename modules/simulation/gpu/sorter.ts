import source from '../../../shaders/compute/sort.wgsl?raw';
import { chore, groupSize } from '../../../shaders/language/wgsl/calling';
import { sharedConstants } from '../../../shaders/language/wgsl/constants';
import { noLimit } from '../executor';
import type { Sorter } from '../sorting/sorter';
import { mostArenas } from './arena';
import type { Batch } from './batch';
import { addChore, choreTurn, setStream, slicesFor } from './chores';
import { usage } from './commands';
import type { GpuStream } from './gpu-stream';
import type { Pipeline } from './pipeline';
import { read, write } from './pipelines';
import { isLarge, mostSmallKeys } from './sizes';

const digitBits = 8;
const digits = 1 << digitBits;
/** A workgroup sorts a tile of this many keys for each of its lanes. */
const rounds = 8;
const entryBytes = 8;
/** In the order of `sort.wgsl`. */
const bindingTypes = [read, read, read, write, write, read, write];
const passNames = ['count', 'sum', 'scatter', 'gather'] as const;

type PassName = (typeof passNames)[number];

interface Workspace {
  readonly capacity: number;
  readonly entries: readonly [GPUBuffer, GPUBuffer];
  readonly tallies: GPUBuffer;
}

const tilesOf = (keys: number): number => Math.ceil(keys / (groupSize * rounds));

/** A small sort is a chore, and a large one the passes of `sort.wgsl`. Both take the count from the keys. */
export class GpuSorter implements Sorter {
  readonly passes: Record<PassName, Pipeline>;
  private readonly layout: GPUBindGroupLayout;
  private workspace?: Workspace;

  constructor(private readonly batch: Batch) {
    const code = [sharedConstants, `const ROUNDS = ${rounds}u;`, source].join('\n');
    this.layout = batch.pipelines.layoutOf(bindingTypes);
    this.passes = Object.fromEntries(
      passNames.map((name) => [name, batch.pipelines.create(`sort ${name}`, this.layout, () => code, name)]),
    ) as typeof this.passes;
  }

  get arePassesCompiled(): boolean {
    return passNames.every((name) => this.passes[name].isCompiled);
  }

  sort(keys: GpuStream, records: GpuStream, sorted: GpuStream): void {
    if (keys.bound === 0) return;
    this.batch.makeRoom();
    if (isLarge(keys.bound, mostSmallKeys, this) || !this.noteSmall(keys, records, sorted))
      this.noteLarge(keys, records, sorted);
  }

  private noteSmall(keys: GpuStream, records: GpuStream, sorted: GpuStream): boolean {
    const { batch } = this;
    const { bound } = keys;
    const entries = (bound * records.width) / sorted.width;
    const isPiece = sorted.takesPieces;
    const piece = isPiece ? batch.addScratch(bound * records.width) : 0;
    if (keys.use().own || records.use().own || !(isPiece ? piece : sorted.use().isSmallWith(entries))) return false;
    let index = Math.max(keys.leastArena, records.leastArena);
    for (; index < mostArenas; index++) {
      const arena = batch.arenaAt(index);
      if (keys.fitIn(arena, bound) && records.fitIn(arena, records.bound) && (isPiece || sorted.fitIn(arena, entries)))
        break;
    }
    if (index === mostArenas) return false;
    const { arena } = keys;
    const turn = choreTurn(batch, arena, Math.max(keys.lastWrite, records.lastWrite, isPiece ? 0 : sorted.lastUse));
    const place = isPiece ? batch.addPlace(piece, sorted.width) : sorted.place;
    const at = addChore(batch, turn, chore.sort, slicesFor(bound), 6);
    setStream(batch, at, keys.place, bound);
    setStream(batch, at + 2, records.place, bound);
    setStream(batch, at + 4, place, 0);
    keys.noteRead(turn);
    records.noteRead(turn);
    if (isPiece) sorted.addPiece(piece, entries, turn);
    else {
      sorted.noteWrite(turn);
      sorted.admit(entries, noLimit);
    }
    return true;
  }

  private noteLarge(keys: GpuStream, records: GpuStream, sorted: GpuStream): void {
    const { batch, layout, passes } = this;
    const { commands, loneTable: table } = batch;
    const [{ bound }, held] = [keys, sorted.bound];
    const locators = [keys.use().locate(), records.use().locate()];
    const target = sorted.admitAlone((bound * records.width) / sorted.width, noLimit, batch.capacity(sorted.width));
    const { entries, tallies } = this.workspaceFor(keys.capacity);
    const offsets = Array.from({ length: 32 / digitBits }, (_, round) => {
      table.align();
      const at = table.append(4);
      table.words.set([round * digitBits, records.width / 4, sorted.width / 4, held], at);
      return 4 * at;
    });
    const turn = batch.alone(() => {
      const [keysAt, recordsAt] = locators.map((locate) => locate().resource);
      const encoder = commands.compute();
      const bind = (round: number): void => {
        const work = [...(round % 2 === 0 ? entries : entries.toReversed()), tallies].map((buffer) => ({ buffer }));
        const current = { buffer: table.buffer, offset: offsets[round] };
        encoder.setBindGroup(0, commands.bindGroup(layout, [current, keysAt, ...work, recordsAt, { buffer: target }]));
      };
      const dispatch = (name: PassName, workgroups: number): void => {
        encoder.setPipeline(passes[name].get());
        encoder.dispatchWorkgroups(workgroups);
      };
      for (const round of offsets.keys()) {
        bind(round);
        dispatch('count', tilesOf(bound));
        dispatch('sum', digits);
        dispatch('scatter', tilesOf(bound));
      }
      bind(0);
      dispatch('gather', Math.ceil(bound / groupSize));
    });
    keys.noteRead(turn);
    records.noteRead(turn);
  }

  private workspaceFor(capacity: number): Workspace {
    const { batch, workspace } = this;
    if (workspace && workspace.capacity >= capacity) return workspace;
    if (workspace) for (const buffer of [...workspace.entries, workspace.tallies]) batch.retire(buffer);
    const create = (size: number): GPUBuffer =>
      batch.device.createBuffer({ label: 'kunai sort', size, usage: usage.storage });
    return (this.workspace = {
      capacity,
      entries: [create(capacity * entryBytes), create(capacity * entryBytes)],
      tallies: create(digits * (1 + tilesOf(capacity)) * 4),
    });
  }
}
