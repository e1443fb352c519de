import type { Pose } from '../base/pose';
import type { Forecast } from '../compiler/forecast/forecast';
import { detailAt } from './detail';
import type { EffectState } from './effect-state';
import { adjusted, moment } from './path';
import { instanceRows } from './rows';
import { hasMore } from './scheduler';
import { type StepInputs, stored } from './step-inputs';

const sphere = { x: 0, y: 0, z: 0, radius: 0 };

/** Where an effect is and how much it takes, for culling and budgets. Updated by `locate()`, once a frame. */
export class EffectBounds {
  constructor(private readonly state: EffectState) {}

  get forecast(): Forecast {
    return this.state.past.forecast;
  }

  /** It holds until another instance is asked. */
  get pose(): Pose {
    return this.state.timeline.now.effect;
  }

  /** Of a sphere about `pose` that holds all that it shows. */
  get radius(): number {
    this.state.past.enclose(sphere);
    return sphere.radius;
  }

  /** The most particles that it will have alive with no budget, or 0 if it will emit no more. */
  get need(): number {
    return this.state.systems.some(hasMore) ? this.peakAt(this.state.timeline.now) : 0;
  }

  /** The share of `need` that the scene's budget leaves it. */
  set allowance(share: number) {
    const { numbers } = instanceRows;
    const { row } = this.state.timeline;
    numbers[row + adjusted.allowance] = numbers[row + moment.now + stored.allowance] = share;
  }

  peakAt({ rate, distance }: StepInputs): number {
    return this.forecast.peak * rate * detailAt(this.state.effect, distance);
  }
}
