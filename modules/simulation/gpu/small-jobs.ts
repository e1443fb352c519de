import { call, role } from '../../../shaders/language/wgsl/calling';
import { noLimit } from '../executor';
import type { Job } from './job';
import { type Arena, mostArenas } from './arena';
import { type Batch, beforeJobs } from './batch';
import { slicesFor } from './chores';
import type { GpuStream } from './gpu-stream';
import type { KernelPipelines } from './pipelines';

/** Bounds are often loose, so a workgroup that shares a job is given this many rounds. */
const roundsInSlice = 4;
const firstTarget = role.target(0);

/** A job's use of one stream. */
class Use {
  stream!: GpuStream;
  /** It, or its copy in the job's arena. */
  placed!: GpuStream;
  role = 0;
  /** The most entries that the job adds to it, and its bound then. */
  added = 0;
  bound = 0;
}

/** Notes jobs whose streams are in an arena. All of one kernel that can run together there share a dispatch. */
export class SmallJobs {
  /** The first `count` are those of the job in hand. */
  private readonly uses = Array.from({ length: role.target(2) }, () => new Use());
  private count = 0;
  /** Where its streams are, if all are in one arena and have room, as nearly always. */
  private arena: Arena | undefined = undefined;
  private mustMove = false;

  constructor(private readonly batch: Batch) {}

  /** Returns false, having added nothing, if no arena can hold all of the job. */
  note(job: Job, pipelines: KernelPipelines, items: number): boolean {
    const { batch, uses } = this;
    const first = job.targets[0] as GpuStream;
    const isPiece = pipelines.isListing && job.limit === noLimit && first.takesPieces;
    const piece = isPiece ? batch.addScratch(items * job.kernel.appends[0].values.length) : 0;
    if ((isPiece && !piece) || !this.listUses(job, items, isPiece)) return false;
    const arena = (!this.mustMove && this.arena) || this.findArena(pipelines.isListing);
    if (!arena) return false;

    const { count } = this;
    let after = beforeJobs;
    let isShared = pipelines.keepsAll;
    for (let i = 0; i < count; i++) {
      const { placed, role } = uses[i];
      const last = role < firstTarget ? placed.lastWrite : placed.lastUse;
      if (last > after) after = last;
      if (role >= firstTarget && placed.bound > 0) isShared = false;
    }
    const { table, dispatches } = batch;
    const { track, parameters } = pipelines.batched;
    const turn = dispatches.join(track, arena, after);
    const piecePlace = isPiece ? batch.addPlace(piece, first.width) : 0;
    const record = table.appendSmallJob(job, items, parameters);
    const { words } = table;
    dispatches.add(turn, record, (words[record + call.slices] = isShared ? slicesFor(items, roundsInSlice) : 1));

    for (let i = 0; i < count; i++) {
      const { placed, role, added, bound } = uses[i];
      words[record + call.stream(role)] = placed.place;
      words[record + call.bound(role)] = placed.bound;
      if (role < firstTarget) placed.noteRead(turn);
      else {
        placed.noteWrite(turn);
        placed.admit(added, bound);
      }
    }
    if (isPiece) {
      words[record + call.stream(firstTarget)] = piecePlace;
      first.addPiece(piece, first.entriesFor(job.kernel.appends[0], items), turn);
    }
    return true;
  }

  /** Returns whether all of the streams are small. */
  private listUses({ kernel, items: source, lookups, targets, limit }: Job, items: number, isPiece: boolean): boolean {
    this.count = 0;
    this.arena = undefined;
    this.mustMove = false;
    if (typeof source !== 'number' && !this.addUse(source as GpuStream, role.source, 0, 0)) return false;
    for (let i = 0; lookups && i < lookups.length; i++)
      if (!this.addUse(lookups[i] as GpuStream, role.lookup(i + 1), 0, 0)) return false;
    for (let t = 0; !isPiece && t < targets.length; t++) {
      const target = targets[t] as GpuStream;
      const append = kernel.appends[t];
      const added = append.mode === 'update' ? 0 : target.entriesFor(append, items);
      if (!this.addUse(target, firstTarget + t, added, t === 0 ? limit : noLimit)) return false;
    }
    return true;
  }

  private addUse(stream: GpuStream, role: number, added: number, limit: number): boolean {
    const bound = stream.use().boundWith(added, limit);
    if (!stream.isSmallWith(bound)) return false;
    const use = this.uses[this.count++];
    use.stream = use.placed = stream;
    use.role = role;
    use.added = added;
    use.bound = bound;
    if (bound > stream.capacity || (stream.address > 0 && stream.arena !== (this.arena ??= stream.arena)))
      this.mustMove = true;
    return true;
  }

  /** Streams only ever move on to later arenas, so those that are used together come to rest together. */
  private findArena(isListing: boolean): Arena | undefined {
    const { batch, uses, count } = this;
    let index = -1;
    for (let i = 0; i < count; i++) {
      const { stream, role } = uses[i];
      // An empty list may be shared by many, and costs nothing to move.
      if (!(isListing && role === firstTarget && stream.bound === 0)) index = Math.max(index, stream.leastArena);
    }
    for (index = index < 0 ? batch.roomyArena : index; index < mostArenas; index++)
      if (this.placeIn(batch.arenaAt(index))) return batch.arenas[index];
    return undefined;
  }

  private placeIn(arena: Arena): boolean {
    for (let i = 0; i < this.count; i++) {
      const use = this.uses[i];
      const { stream, role, bound } = use;
      const placed = role < firstTarget ? stream.readableIn(arena) : stream.fitIn(arena, bound) && stream;
      if (!placed) return false;
      use.placed = placed;
    }
    return true;
  }
}
