/**
 * Kernels of one kind that are compiled together, such as the updates of an effect's systems, share a pipeline. Their
 * jobs then share dispatches, each of which costs the host as much as ten jobs, and makes the GPU wait for the last.
 */
import { mergedModule } from '../../../shaders/language/wgsl/emit-batched';
import { nextTask } from '../../base/slices';
import { Track } from './dispatches';
import type { Pipeline } from './pipeline';

/** About the size of a large birth kernel, so that no pipeline takes much longer to compile than one did anyway. */
const mostCharacters = 2 ** 17;
/** No kernel waits for more than so many later ones to be built. */
const mostInRound = 64;

/** Makes a pipeline that asks for its code when it is first needed. */
type Create = (name: string, code: () => string) => Pipeline;

export class MergedKernels {
  readonly track: Track;
  /** Lets the compiling begin. */
  start!: () => void;
  private readonly started = new Promise<void>((start) => (this.start = start));
  private readonly members: string[] = [];
  private room = mostCharacters;

  constructor(name: string, create: Create) {
    this.track = new Track(create(name, () => ((this.room = 0), mergedModule(this.members))));
  }

  hasRoomFor(code: string): boolean {
    return code.length <= this.room;
  }

  add(code: string): Member {
    this.room -= code.length;
    return { merged: this, index: this.members.push(code) - 1 };
  }

  async compile(): Promise<void> {
    await this.started;
    await this.track.pipeline.compile();
  }
}

export interface Member {
  readonly merged: MergedKernels;
  readonly index: number;
}

export class KernelMerger {
  /** By the name of their kernels. */
  private readonly open = new Map<string, MergedKernels>();
  private added = 0;
  private isWatching = false;
  /** They start one to a task, since making a module holds up the thread on some platforms. */
  private starts: Promise<unknown> = Promise.resolve();

  constructor(private readonly create: Create) {}

  /** For a kernel that a job needs at once. */
  alone(name: string, code: string): Member {
    const merged = new MergedKernels(name, this.create);
    merged.start();
    return merged.add(code);
  }

  merge(name: string, code: string): Member {
    const { open } = this;
    if (open.get(name)?.hasRoomFor(code) === false) this.close(name);
    if (!open.has(name)) open.set(name, new MergedKernels(name, this.create));
    const member = open.get(name)!.add(code);
    if (++this.added % mostInRound === 0) this.closeAll();
    if (!this.isWatching) void this.closeWhenQuiet();
    return member;
  }

  private async closeWhenQuiet(): Promise<void> {
    this.isWatching = true;
    for (let seen = 0; seen !== this.added;) {
      seen = this.added;
      // Whoever builds kernels goes on after one task.
      await nextTask();
      await nextTask();
    }
    this.isWatching = false;
    this.closeAll();
  }

  private closeAll(): void {
    for (const name of this.open.keys()) this.close(name);
  }

  private close(name: string): void {
    this.starts = this.starts.then(this.open.get(name)!.start).then(nextTask);
    this.open.delete(name);
  }
}
