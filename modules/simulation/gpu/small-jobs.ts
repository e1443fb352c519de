import { call, role } from '../../../shaders/language/wgsl/calling';
import { type Job, noLimit } from '../executor';
import { type Arena, mostArenas } from './arena';
import { type Batch, beforeJobs } from './batch';
import { slicesFor } from './chores';
import type { GpuStream } from './gpu-stream';
import type { KernelPipelines } from './pipelines';

/** Bounds are often loose, so a workgroup that shares a job is given this many rounds. */
const roundsInSlice = 4;
const firstTarget = role.target(0);

/** Notes jobs whose streams are in an arena. All of one kernel that can run together there share a dispatch. */
export class SmallJobs {
  /** Of the job in hand, by role: the streams that it names, and those that stand for them in its arena. */
  private readonly named = Array<GpuStream | undefined>(role.target(2)).fill(undefined);
  private readonly placed = [...this.named];
  /** For a target: the most entries that the job adds, and its bound then. */
  private readonly added = new Int32Array(role.target(2));
  private readonly room = new Int32Array(role.target(2));

  constructor(private readonly batch: Batch) {}

  /** Returns false, having added nothing, if no arena can hold all of the job. */
  note(job: Job, pipelines: KernelPipelines, items: number): boolean {
    const { batch, placed } = this;
    const { appends } = job.kernel;
    const first = job.targets[0] as GpuStream;
    const isPiece = pipelines.isListing && job.limit === noLimit && first.takesPieces;
    const piece = isPiece ? batch.addScratch(items * appends[0].values.length) : 0;
    const roles = role.target(isPiece ? 0 : appends.length);
    const arena = (piece || !isPiece) && this.name(job, items, roles) && this.findArena(roles, pipelines.isListing);
    if (!arena) return false;

    let after = beforeJobs;
    let isShared = pipelines.keepsAll;
    for (let r = 0; r < roles; r++) {
      const stream = placed[r];
      if (!stream) continue;
      after = Math.max(after, r < firstTarget ? stream.lastWrite : stream.lastUse);
      isShared &&= r < firstTarget || stream.bound === 0;
    }
    const { table, dispatches } = batch;
    const turn = dispatches.join(pipelines.track, arena, after);
    const piecePlace = isPiece ? batch.addPlace(piece, first.width) : 0;
    const record = table.appendJob(job, items);
    const { words } = table;
    dispatches.add(turn, record, (words[record + call.slices] = isShared ? slicesFor(items / roundsInSlice) : 1));

    for (let r = 0; r < roles; r++) {
      const stream = placed[r];
      if (!stream) continue;
      words[record + call.stream(r)] = stream.place;
      words[record + call.bound(r)] = stream.bound;
      if (r < firstTarget) stream.noteRead(turn);
      else {
        stream.noteWrite(turn);
        stream.admit(this.added[r], this.room[r]);
      }
    }
    if (isPiece) {
      words[record + call.stream(firstTarget)] = piecePlace;
      first.addPiece(piece, first.entriesFor(appends[0], items), turn);
    }
    return true;
  }

  /** Returns whether all of the streams are small. */
  private name({ kernel, items: source, lookups, targets, limit }: Job, items: number, roles: number): boolean {
    const { named, room } = this;
    named[role.source] = typeof source === 'number' ? undefined : (source as GpuStream);
    for (let r = 1; r < firstTarget; r++)
      named[r] = lookups && r <= lookups.length ? (lookups[r - 1] as GpuStream) : undefined;
    for (let r = 0; r < firstTarget; r++) if (named[r]?.use().own) return false;
    for (let r = firstTarget; r < roles; r++) {
      const target = (named[r] = (targets[r - firstTarget] as GpuStream).use());
      const append = kernel.appends[r - firstTarget];
      const added = append.mode === 'update' ? 0 : target.entriesFor(append, items);
      const bound = target.boundWith(added, r === firstTarget ? limit : noLimit);
      if (!target.isSmallWith(bound)) return false;
      room[r] = bound;
      this.added[r] = added;
    }
    return true;
  }

  /** Streams only ever move on to later arenas, so those that are used together come to rest together. */
  private findArena(roles: number, isListing: boolean): Arena | undefined {
    const { batch, named } = this;
    let index = -1;
    for (let r = 0; r < roles; r++) {
      const stream = named[r];
      // An empty list may be shared by many, and costs nothing to move.
      if (stream && !(isListing && r === firstTarget && stream.bound === 0)) index = Math.max(index, stream.leastArena);
    }
    for (index = index < 0 ? batch.roomyArena : index; index < mostArenas; index++)
      if (this.placeIn(batch.arenaAt(index), roles)) return batch.arenas[index];
    return undefined;
  }

  private placeIn(arena: Arena, roles: number): boolean {
    const { named, placed, room } = this;
    for (let r = 0; r < roles; r++) {
      const stream = named[r];
      if (r < firstTarget) placed[r] = stream?.readableIn(arena);
      else placed[r] = stream!.fitIn(arena, room[r]) ? stream : undefined;
      if (stream && !placed[r]) return false;
    }
    return true;
  }
}
