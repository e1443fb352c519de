import { validate } from '../fields/validate';
import { type Adjustments, adjustmentSchemas, unadjusted } from './adjustments';
import { fadeAt } from './detail';
import type { EffectState } from './effect-state';

/** Passes an instance's tint, scale and rate on to its timeline and its systems. */
export class Adjuster {
  values: Readonly<Adjustments> = unadjusted;
  private appliedFade = 1;

  constructor(private readonly state: EffectState) {}

  /** Throws a `FieldError` for a bad value. */
  set<Name extends keyof Adjustments>(name: Name, value: Adjustments[Name]): void {
    this.apply({ ...this.values, [name]: validate(adjustmentSchemas[name], value, [name]) });
  }

  /** For values that have been checked, and for new systems. */
  apply(values = this.values): void {
    const { effect, timeline, systems } = this.state;
    this.values = values;
    this.appliedFade = fadeAt(effect, timeline.now.distance);
    timeline.scale = values.scale;
    timeline.now.rate = values.rate;
    for (const { drawList } of systems) drawList.setTint(values.tint, this.appliedFade);
  }

  /** The fade towards the cull distance goes with the tint. */
  followFade(): void {
    const { effect, timeline } = this.state;
    if (fadeAt(effect, timeline.now.distance) !== this.appliedFade) this.apply();
  }
}
