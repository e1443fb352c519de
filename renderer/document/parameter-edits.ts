/** Edits of an effect's parameters and variants. Each gives a new effect, or throws a `FieldError`. */
import type { Parameter, ParameterType, ParameterValue, ParameterValues } from '../../modules/fields/parameters';
import type { Effect } from '../../modules/format/effect';
import { checkParameters } from '../../modules/format/parameters';

const starts: { [Type in ParameterType]: { name: string; value: ParameterValues[Type] } } = {
  number: { name: 'amount', value: 0.5 },
  color: { name: 'tint', value: [1, 0.6, 0.2, 1] },
  gradient: {
    name: 'palette',
    value: {
      colors: [
        { time: 0, color: [1, 0.9, 0.5] },
        { time: 1, color: [0.9, 0.2, 0.05] },
      ],
      alphas: [
        { time: 0, alpha: 1 },
        { time: 1, alpha: 0 },
      ],
    },
  },
  point: { name: 'target', value: [2, 1, 0] },
  path: {
    name: 'route',
    value: [
      [1, 1.5, 0],
      [2, 0.5, 0],
      [3, 1.5, 0],
    ],
  },
};

function freeName(wanted: string, taken: readonly { name: string }[]): string {
  const isTaken = (name: string): boolean => taken.some((each) => each.name.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${count}`;
  return name;
}

/** A number's range holds its value, with room to go higher. */
export function addParameter(
  effect: Effect,
  type: ParameterType,
  value?: ParameterValue,
  wanted = starts[type].name,
): { effect: Effect; name: string } {
  const name = freeName(wanted, effect.parameters);
  // A new point does not hide behind an earlier one.
  const earlier = effect.parameters.filter((each) => each.type === 'point').length;
  const start = value ?? (type === 'point' ? [2, 1 + earlier / 2, 0] : starts[type].value);
  const range = typeof start === 'number' && { min: Math.min(0, 2 * start), max: Math.max(1, 2 * start) };
  const parameter = { name, type, default: start, ...range } as Parameter;
  return { effect: checkParameters({ ...effect, parameters: [...effect.parameters, parameter] }), name };
}
