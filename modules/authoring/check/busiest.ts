import type { CheckedExpression } from '../../fields/expressions/formulas';
import type { CurveField } from '../../fields/fields';
import { formulas } from '../../fields/formula';
import { isExpression, type MinMaxCurve } from '../../fields/values';
import type { System } from '../../format/effect';
import { emission } from '../../stack/emission';
import { main } from '../../stack/main';

/** An expression that a parameter or chance can raise is at its largest, if it has one. */
function largest(value: MinMaxCurve, field: CurveField): MinMaxCurve {
  const formula = isExpression(value) && (formulas.get(value) as CheckedExpression | undefined);
  if (!formula || formula.range.max >= field.max) return value;
  return formula.inputs.some(({ source }) => typeof source === 'object' || source === 'random')
    ? formula.range.max
    : value;
}

/** With the parameters that give it the most particles. */
export function atItsBusiest(system: System): System {
  const { fields } = emission;
  const { rateOverTime, rateOverDistance, bursts } = system.emission;
  return {
    ...system,
    main: { ...system.main, startLifetime: largest(system.main.startLifetime, main.fields.startLifetime) },
    emission: {
      ...system.emission,
      rateOverTime: largest(rateOverTime, fields.rateOverTime),
      rateOverDistance: largest(rateOverDistance, fields.rateOverDistance),
      bursts: bursts.map((burst) => ({ ...burst, count: largest(burst.count, fields.bursts.item.count) })),
    },
  };
}
