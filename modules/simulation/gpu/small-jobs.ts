/** Notes a job whose streams are in the arena. All such jobs of one kernel that can run together share a dispatch. */
import { call, header, role } from '../../../shaders/language/wgsl/calling';
import { type Job, noLimit } from '../executor';
import { type Batch, firstTurn } from './batch';
import { slicesFor } from './chores';
import type { GpuStream } from './gpu-stream';
import type { KernelPipelines } from './pipelines';

const noStreams: readonly GpuStream[] = [];
/** Bounds are often loose, so a workgroup that shares a job is given this many rounds. */
const roundsInSlice = 4;

function describe(words: Int32Array, record: number, role: number, { place, bound }: GpuStream): void {
  words[record + call.stream(role)] = place;
  words[record + call.bound(role)] = bound;
}

/** Returns false, having added nothing, if the arena cannot hold all of the job. */
export function noteSmallJob(batch: Batch, job: Job, pipelines: KernelPipelines, items: number): boolean {
  const { appends } = job.kernel;
  const targets = job.targets as readonly GpuStream[];
  const lookups = (job.lookups ?? noStreams) as readonly GpuStream[];
  const source = typeof job.items === 'number' ? undefined : (job.items as GpuStream);
  const first = targets[0];
  if (source?.own) return false;

  const isPiece = pipelines.isListing && job.limit === noLimit && first.takesPieces;
  const piece = isPiece ? batch.scratch(header.words + items * appends[0].values.length) : 0;
  if (isPiece && !piece) return false;
  let after = source ? source.use().lastWrite : firstTurn;
  if (source?.own) return false;
  for (let i = 0; i < lookups.length; i++) {
    after = Math.max(after, lookups[i].use().lastWrite);
    if (lookups[i].own) return false;
  }
  let isShared = pipelines.keepsAll;
  for (let t = 0; !isPiece && t < targets.length; t++) {
    const target = targets[t].use();
    const added = appends[t].mode === 'update' ? 0 : target.entriesFor(appends[t], items);
    if (!target.fitInArena(target.boundWith(added, t === 0 ? job.limit : noLimit))) return false;
    after = Math.max(after, target.lastUse);
    isShared &&= target.bound === 0;
  }

  const { table, dispatches } = batch;
  const turn = dispatches.join(pipelines.track, after);
  const piecePlace = isPiece ? batch.addPlace(piece, first.width) : 0;
  const record = table.appendJob(job, items);
  const { words } = table;
  dispatches.add(turn, record, (words[record + call.slices] = isShared ? slicesFor(items / roundsInSlice) : 1));
  if (source) {
    describe(words, record, role.source, source);
    source.noteRead(turn);
  }
  for (let i = 0; i < lookups.length; i++) {
    describe(words, record, role.lookup(i + 1), lookups[i]);
    lookups[i].noteRead(turn);
  }
  if (isPiece) {
    words[record + call.stream(role.target(0))] = piecePlace;
    first.addPiece(piece, first.entriesFor(appends[0], items), turn);
    return true;
  }
  for (let t = 0; t < targets.length; t++) {
    describe(words, record, role.target(t), targets[t]);
    targets[t].noteWrite(turn);
    if (appends[t].mode !== 'update')
      targets[t].admit(targets[t].entriesFor(appends[t], items), t === 0 ? job.limit : noLimit);
  }
  return true;
}
