import { call, groupSize, mostLookups, role } from '../../../shaders/language/wgsl/calling';
import { workgroupsOf } from '../../../shaders/language/wgsl/emit-wgsl';
import { noLimit } from '../executor';
import type { Job } from './job';
import type { Batch } from './batch';
import { usage } from './commands';
import type { GpuStream } from './gpu-stream';
import type { KernelPipelines } from './pipelines';

/** See `slots.wgsl`. */
const slotBytesPerGroup = 10 * 4;

/** Notes a job that runs alone, with a lane for each item. It can read the arena, and writes buffers of their own. */
export class LargeJobs {
  private slots?: GPUBuffer;

  constructor(private readonly batch: Batch) {}

  note(job: Job, pipelines: KernelPipelines, items: number): void {
    const { batch } = this;
    const { loneTable: table, commands } = batch;
    const { kernel, limit, lookups = [] } = job;
    const targets = job.targets as readonly GpuStream[];
    const source = typeof job.items === 'number' ? undefined : (job.items as GpuStream);
    if (kernel.appends[0].mode === 'update') source!.use().fitInOwn(source!.bound, 0);
    const record = table.appendLargeJob(job, items);

    const inputs = [source, ...Array.from({ length: mostLookups }, (_, i) => lookups[i] as GpuStream | undefined)];
    const locators = inputs.map((stream, role) => {
      table.words[record + call.bound(role)] = stream?.bound ?? 0;
      return stream?.use().locate();
    });
    // A tally also counts what has been offered to columns.
    const tallies = targets.some(
      ({ bound, layout }, t) => bound > 0 || (layout === 'columns' && kernel.appends[t].mode === 'extend'),
    );
    targets.forEach((target, t) => {
      const { mode } = kernel.appends[t];
      table.words[record + call.bound(role.target(t))] = target.bound;
      const ceiling = Math.min(source && mode === 'replace' ? source.capacity : limit, batch.capacity(target.width));
      if (mode === 'update') target.flip();
      else {
        const added = target.entriesFor(t === 0 ? pipelines.firstWords : pipelines.secondWords, items);
        target.admitAlone(added, t === 0 ? limit : noLimit, ceiling);
      }
      locators.push(target.locate());
    });

    const groups = Math.ceil(items / groupSize);
    const slots = this.slotsFor(groups * targets.length);
    const turn = batch.alone(() => {
      const streams = locators.map((locate, role) => {
        if (!locate) return { buffer: batch.arenas[0].buffer };
        const { resource, stride } = locate();
        table.words[record + call.stride(role)] = stride;
        return resource;
      });
      const resources = [{ buffer: table.buffer, offset: 4 * record }, { buffer: slots }, ...streams];
      const pass = commands.compute();
      pass.setBindGroup(0, commands.bindGroup(pipelines.passLayout, resources));
      for (const name of pipelines.passNames) {
        if (name === 'tally' && !tallies) continue;
        pass.setPipeline(pipelines.pass(name).get());
        pass.dispatchWorkgroups(workgroupsOf(name, groups));
      }
    });
    for (const stream of inputs) stream?.noteRead(turn);
  }

  private slotsFor(groups: number): GPUBuffer {
    const { batch, slots } = this;
    const size = groups * slotBytesPerGroup;
    if (slots && slots.size >= size) return slots;
    if (slots) batch.retire(slots);
    return (this.slots = batch.device.createBuffer({ label: 'kunai slots', size: 2 * size, usage: usage.storage }));
  }
}
