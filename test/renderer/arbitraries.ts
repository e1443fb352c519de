import fc from 'fast-check';
import type { Field } from '../../modules/fields/fields';
import { gradientBlends, type MinMaxCurve, type MinMaxGradient } from '../../modules/fields/values';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 5 });
const share = between(0, 1);
const rgba = fc.tuple(share, share, share, share);

const slope = fc.oneof(between(-20, 20), fc.constant('Infinity' as const));
export const anyKeys = few(
  fc.record(
    { time: share, value: between(-10, 10), inSlope: slope, outSlope: slope, outWeight: share },
    { requiredKeys: ['time', 'value'] },
  ),
);

export function anyCurve(constant: fc.Arbitrary<number>): fc.Arbitrary<MinMaxCurve> {
  return fc.oneof(
    constant,
    fc.record({ min: constant, max: constant }),
    fc.record({ curve: anyKeys, multiplier: between(-5, 5) }),
    fc.record({ minCurve: anyKeys, maxCurve: anyKeys }),
  );
}

const gradient = fc.record({
  mode: fc.constantFrom(...gradientBlends),
  colors: few(fc.record({ time: share, color: fc.tuple(share, share, share) })),
  alphas: few(fc.record({ time: share, alpha: share })),
});

export const anyGradient: fc.Arbitrary<MinMaxGradient> = fc.oneof(
  rgba,
  fc.record({ min: rgba, max: rgba }),
  fc.record({ gradient }),
  fc.record({ minGradient: gradient, maxGradient: gradient }),
  fc.record({ randomColor: gradient }),
);

const anyExpression = fc.record({ expression: fc.constantFrom('1 + t', 'speed', 'vec3(1)', '2 *') });

/** Values of the right form for a field, some of them out of its range. */
export function anyValueFor(field: Field): fc.Arbitrary<unknown> {
  const number = fc.oneof(share, fc.integer({ min: -10, max: 500 }), fc.integer(), fc.double());
  switch (field.kind) {
    case 'number':
    case 'integer':
      return number;
    case 'vector':
      return fc.tuple(number, ...field.default.slice(1).map(() => share));
    case 'range':
      return fc.tuple(share, number);
    case 'color':
      return fc.tuple(number, share, share, share);
    case 'flags':
      return fc.shuffledSubarray([...field.options]);
    case 'system':
      return fc.constantFrom('', 'Embers', 'Embers 2', 'Particles', 'No such system');
    case 'parameter':
      return fc.constantFrom('', 'noSuchParameter');
    case 'curve':
      return fc.oneof({ weight: 4, arbitrary: anyCurve(number) }, { weight: 1, arbitrary: anyExpression });
    case 'gradient':
      return anyGradient;
    case 'script':
      return fc.constantFrom('', 'velocity.y += dt; // "up"\r\n', 'lifetime *= 2', 'velocity +=');
    case 'toggle':
      return fc.boolean();
    case 'data':
      return fc.dictionary(fc.string(), fc.oneof(fc.string(), fc.integer()), { noNullPrototype: true });
    case 'text':
    case 'image':
    case 'model':
      return fc.string({ unit: 'binary' });
    case 'choice':
      return fc.constantFrom(...field.options, 'no such option');
    case 'group':
      return fc.record(
        Object.fromEntries(Object.entries(field.fields).map(([name, member]) => [name, anyValueFor(member)])),
        { requiredKeys: [] },
      );
    case 'list':
      return few(
        fc.record(Object.fromEntries(Object.entries(field.item).map(([name, item]) => [name, anyValueFor(item)])), {
          requiredKeys: [],
        }),
      );
  }
}
