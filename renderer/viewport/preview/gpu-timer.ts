import { Commands, usage } from '../../../modules/simulation/gpu/commands';

/** Query results can be written only at multiples of this. */
const resultSpacing = 256;

/** Times what a GPU does, by a timestamp before it and one after. */
export class GpuTimer {
  private readonly commands: Commands;
  private readonly marks: GPUQuerySet[];
  private readonly results: GPUBuffer;

  constructor(device: GPUDevice) {
    this.commands = new Commands(device);
    this.marks = [0, 1].map(() => device.createQuerySet({ type: 'timestamp', count: 2 }));
    this.results = device.createBuffer({ size: 2 * resultSpacing, usage: usage.queryResolve | usage.copySource });
  }

  /** Milliseconds. `work` is called at once, and calls `begin` before it submits what is to count. */
  async time(work: (begin: () => void) => void): Promise<number | undefined> {
    const { commands, marks, results } = this;
    work(() => {
      commands.computeTimed(marks[0]);
      commands.submit();
    });
    commands.computeTimed(marks[1]);
    marks.forEach((mark, i) => commands.copies().resolveQuerySet(mark, 0, 2, results, i * resultSpacing));
    const download = commands.download(results, 2 * resultSpacing);
    commands.submit();
    const stamps = new BigInt64Array(await download);
    const nanoseconds = Number(stamps[resultSpacing / 8] - stamps[1]);
    // Some drivers give an empty pass no timestamps.
    return stamps[1] > 0 && nanoseconds >= 0 ? nanoseconds / 1e6 : undefined;
  }
}
