import { validate } from '../fields/validate';
import { type Adjustments, adjustmentSchemas, unadjusted } from './adjustments';
import type { EffectState } from './effect-state';

/** Passes an instance's tint, scale and rate on to its timeline and its systems. */
export class Adjuster {
  values: Readonly<Adjustments> = unadjusted;

  constructor(private readonly state: EffectState) {}

  /** Throws a `FieldError` for a bad value. */
  set<Name extends keyof Adjustments>(name: Name, value: Adjustments[Name]): void {
    this.apply({ ...this.values, [name]: validate(adjustmentSchemas[name], value, [name]) });
  }

  /** For values that have been checked. */
  apply(values: Readonly<Adjustments>): void {
    const { timeline, context } = this.state;
    this.values = values;
    timeline.scale = values.scale;
    timeline.rate = values.rate;
    context.tint = values.tint;
  }
}
