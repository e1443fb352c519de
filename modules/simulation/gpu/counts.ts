import type { Stream } from '../executor';

type Counted = Pick<Stream, 'bound' | 'refresh' | 'assumeAtMost'>;

interface CountedSystem {
  readonly plan: { readonly placement: { readonly backend: string } };
  readonly scheduler: { readonly emitting: boolean };
  readonly particles: Counted;
  readonly trails?: Counted;
}

/** Reads that may be on their way back at once. */
const mostReads = 3;

const isUncertain = ({ plan: { placement }, particles, trails }: CountedSystem): boolean =>
  placement.backend === 'gpu' && (particles.bound > 0 || !!trails?.bound);

/** Asks the GPU for its counts, and never waits for them. */
export class GpuCounts {
  private reads = 0;
  private wanted = false;
  private interventions = 0;

  /** `arrived` is called when counts have come back; `again` says that a request had to be put off. */
  constructor(private readonly arrived: (again: boolean) => void) {}

  /** Says that particles may have been added from outside. */
  intervene(): void {
    this.interventions++;
  }

  request(systems: readonly CountedSystem[]): void {
    this.wanted = this.reads >= mostReads;
    if (this.wanted || !systems.some(isUncertain)) return;
    const { interventions } = this;
    const streams = systems
      .filter(isUncertain)
      .flatMap(({ particles, trails }) => (trails?.bound ? [particles, trails] : [particles]));
    const isWindingDown = !systems.some(
      ({ plan: { placement }, scheduler }) => placement.backend === 'gpu' && scheduler.emitting,
    );
    this.reads++;
    // A read fails only on a lost device, and the owner of the device hears of that.
    void Promise.allSettled(streams.map((stream) => stream.refresh())).then((results) => {
      this.reads--;
      // With every system empty and none emitting, no sub-emitter can have added anything since.
      const wasEmpty = results.every((result) => result.status === 'fulfilled' && result.value?.count === 0);
      if (wasEmpty && isWindingDown && interventions === this.interventions)
        for (const stream of streams) stream.assumeAtMost(0);
      this.arrived(this.wanted);
    });
  }
}
