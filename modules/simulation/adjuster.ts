import { validate } from '../fields/validate';
import { type Adjustments, adjustmentSchemas, shown, unadjusted } from './adjustments';
import { adjusted, type Path } from './path';
import { instanceRows } from './rows';

/** Keeps an instance's tint, scale, rate and speed, and passes them on to its row. */
export class Adjuster {
  values = unadjusted;

  constructor(
    private readonly owner: Path,
    private readonly beforeChange: () => void,
  ) {
    this.apply(unadjusted);
  }

  /** Throws a `FieldError` for a bad value. */
  set<Name extends keyof Adjustments>(name: Name, value: Adjustments[Name]): void {
    this.beforeChange();
    const { tint, scale, rate, speed } = this.values;
    this.apply({ tint, scale, rate, speed, [name]: validate(adjustmentSchemas[name], value, [name]) });
  }

  /** For values that have been checked. */
  apply(values: Readonly<Adjustments>): void {
    const { numbers } = instanceRows;
    const { row } = this.owner;
    this.values = values;
    numbers[row + adjusted.scale] = values.scale;
    numbers[row + adjusted.rate] = values.rate;
    numbers[row + shown.speed] = values.speed;
    for (let i = 0; i < 4; i++) numbers[row + shown.tint + i] = values.tint[i];
  }
}
