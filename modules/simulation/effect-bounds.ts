import type { Pose } from '../base/pose';
import type { Forecast } from '../compiler/forecast/forecast';
import { detailAt, fadeAt } from './detail';
import type { EffectState } from './effect-state';
import type { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

const hasMore = ({ scheduler }: SystemSimulation): boolean => scheduler.hasMore;

/** Where an effect is and how much it takes, for culling and budgets. Updated by `locate()`, once a frame. */
export class EffectBounds {
  constructor(private readonly state: EffectState) {}

  get forecast(): Forecast {
    return this.state.past.forecast;
  }

  get pose(): Pose {
    return this.state.timeline.now.effect;
  }

  /** Of a sphere about `pose` that holds all that it shows. */
  get radius(): number {
    const { past, timeline } = this.state;
    return past.radiusAt(timeline.now, timeline.stepped);
  }

  /** Multiplies alpha, and is 0 beyond the cull distance. */
  get fade(): number {
    return fadeAt(this.state.effect, this.state.timeline.now.distance);
  }

  /** The most particles that it will have alive with no budget, or 0 if it will emit no more. */
  get need(): number {
    return this.state.systems.some(hasMore) ? this.peakAt(this.state.timeline.now) : 0;
  }

  /** The share of `need` that the scene's budget leaves it. */
  set allowance(share: number) {
    this.state.timeline.now.allowance = share;
  }

  peakAt({ rate, distance }: StepInputs): number {
    return this.forecast.peak * rate * detailAt(this.state.effect, distance);
  }
}
