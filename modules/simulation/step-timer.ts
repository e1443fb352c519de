import type { EffectSimulation } from './effect-simulation';
import type { Executor } from './executor';

/** How much of the figure each new frame replaces. It also averages out the coarse timers of browsers. */
const responsiveness = 0.1;

/** Keeps a running mean of the time that a step takes: by the clock on the CPU, by timestamps on the GPU. */
export class StepTimer {
  private means = new Map<Executor, number>();
  private timed?: EffectSimulation['systems'];

  constructor(private readonly simulation: EffectSimulation) {
    simulation.frame.timer = this;
  }

  /** `undefined` until every back end in use has reported, which a GPU without timestamps never does. */
  get milliseconds(): number | undefined {
    const means = this.executors().map((executor) => this.means.get(executor));
    return means.includes(undefined) ? undefined : means.reduce((sum: number, mean) => sum + mean!, 0);
  }

  /** For when the mean would be of other particles than the present ones. */
  reset(): void {
    this.means = new Map();
  }

  measure(advance: () => void): void {
    const { simulation } = this;
    if (this.timed !== simulation.systems) this.reset();
    this.timed = simulation.systems;
    const { means } = this;
    const before = simulation.steps;
    let steps = 0;
    const work = (): void => {
      advance();
      steps = simulation.steps - before;
    };
    const timedOn = (inner: () => void, executor: Executor) => (): void =>
      executor.time(inner, (milliseconds) => {
        if (steps <= 0) return;
        const mean = means.get(executor) ?? milliseconds / steps;
        means.set(executor, mean + (milliseconds / steps - mean) * responsiveness);
      });
    this.executors().reduce(timedOn, work)();
  }

  private executors(): Executor[] {
    return [...new Set(this.simulation.systems.map(({ executor }) => executor))];
  }
}
