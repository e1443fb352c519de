import type { Kernel, StreamLayout } from '../../../shaders/language/kernel';
import { chore } from '../../../shaders/language/wgsl/calling';
import { memoized } from '../../base/memoized';
import type { Settings } from '../../compiler/compiled-system';
import type { Executor, JobShape } from '../executor';
import { Batch } from './batch';
import { addChore, choreTurn, setStream } from './chores';
import { usage } from './commands';
import { GpuStream } from './gpu-stream';
import { prepareIndirectDraws } from './indirect-draws';
import { LargeJobs } from './large-jobs';
import { isLarge, mostSmallItems, mostSmallKeys } from './sizes';
import { SmallJobs } from './small-jobs';
import { GpuSorter } from './sorter';

/** Runs kernels as WGSL compute passes. It queues work and never waits for it. */
export class GpuExecutor implements Executor {
  static readonly on = memoized((device: GPUDevice) => new GpuExecutor(device));

  readonly batch: Batch;
  readonly sorter: GpuSorter;
  private readonly smallJobs: SmallJobs;
  private readonly largeJobs: LargeJobs;
  private timer?: { queries: GPUQuerySet; results: GPUBuffer };

  private constructor(readonly device: GPUDevice) {
    this.batch = new Batch(device);
    this.sorter = new GpuSorter(this.batch);
    this.smallJobs = new SmallJobs(this.batch);
    this.largeJobs = new LargeJobs(this.batch);
  }

  capacity(width: number): number {
    return this.batch.capacity(width);
  }

  createStream(layout: StreamLayout, width: number): GpuStream {
    return new GpuStream(this.batch, layout, width);
  }

  async compile(shapes: readonly JobShape[]): Promise<void> {
    await Promise.all([prepareIndirectDraws(this.device), ...shapes.map((shape) => this.compileFor(shape))]);
  }

  run(
    kernel: Kernel,
    settings: Settings,
    given: GpuStream | number,
    first: GpuStream,
    second: GpuStream | undefined,
    lookups: readonly GpuStream[] | undefined,
    limit: number,
    stamp: number,
  ): void {
    const { batch } = this;
    const pipelines = batch.pipelines.of(kernel);
    const source = typeof given === 'number' ? undefined : given;
    const items = Math.min(source ? source.bound : (given as number), limit);
    if (pipelines.replacesFirst) first.clear();
    if (pipelines.replacesSecond) second!.clear();
    if (items === 0) return;
    batch.makeRoom();
    // Where every item is kept, workgroups can share a job of any size.
    const isSmall = pipelines.keepsAll || !isLarge(items, mostSmallItems, pipelines);
    if (isSmall && this.smallJobs.note(pipelines, settings, items, source, first, second, lookups, limit, stamp))
      return;
    const targets = second ? [first, second] : [first];
    this.largeJobs.note({ kernel, settings, items: given, targets, lookups, limit, stamp }, pipelines, items);
  }

  accumulate(stream: GpuStream): void {
    const { batch } = this;
    const turn = choreTurn(batch, stream.use().arena, stream.lastUse, stream.own);
    setStream(batch, addChore(batch, turn, chore.accumulate, 1, 2), stream.place, stream.bound);
    stream.noteWrite(turn);
  }

  submit(): void {
    this.batch.submit();
  }

  time(work: () => void, report: (milliseconds: number) => void): void {
    const { device, batch } = this;
    if (!device.features.has('timestamp-query')) return work();
    const { queries, results } = (this.timer ??= {
      queries: device.createQuerySet({ type: 'timestamp', count: 2 }),
      results: device.createBuffer({ size: 16, usage: usage.queryResolve | usage.copySource }),
    });
    batch.submit();
    const { serial, commands } = batch;
    work();
    if (batch.serial !== serial) return;
    if (batch.isEmpty) return report(0);
    batch.submitJobs((record) => {
      commands.computeTimed(queries);
      const pass = commands.compute();
      record();
      // A large stream that grows ends the pass, which then holds only a part of the work.
      if (commands.compute() !== pass) return;
      commands.copies().resolveQuerySet(queries, 0, 2, results, 0);
      commands.download(results, 16).then(
        (bytes) => {
          const [start, end] = new BigInt64Array(bytes);
          report(Number(end - start) / 1e6);
        },
        // Only a lost device fails here, and its owner hears of that.
        () => {},
      );
    });
  }

  private compileFor({ kernel, mostItems, mostWords = 0 }: JobShape): Promise<unknown> {
    const { pipelines } = this.batch;
    const wanted = [pipelines.chores.pipeline];
    const own = kernel === 'sort' ? undefined : pipelines.of(kernel);
    if (!own && mostItems > mostSmallKeys) wanted.push(...Object.values(this.sorter.passes));
    if (own && (mostItems > mostSmallItems || !this.batch.mayHold(mostWords)))
      wanted.push(...own.passNames.map((name) => own.pass(name)));
    return Promise.all([own?.compileBatched(), ...wanted.map((pipeline) => pipeline.compile())]);
  }
}
