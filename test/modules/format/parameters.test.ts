import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EffectError } from '../../../modules/base/effect-error';
import { withValues } from '../../../modules/format/parameters';
import { effectFromJson, parseEffect } from '../../../modules/format/read';
import { serializeEffect } from '../../../modules/format/write';

const gradient = { colors: [{ time: 0, color: [1, 0, 0] }], alphas: [{ time: 0, alpha: 1 }] };
const power = { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 };
const parameters = [
  power,
  { name: 'free', type: 'number', default: 7 },
  { name: 'glow', type: 'color', default: [1, 0.5, 0.1, 1] },
  { name: 'palette', type: 'gradient', default: gradient },
  { name: 'player', type: 'point', default: [0, 1, 5] },
  { name: 'route', type: 'path', default: [[1, 2, 3]] },
];
const variants = [
  { name: 'ice', values: { glow: [0.3, 0.7, 1, 1] } },
  { name: 'weak', values: { power: 0.1 } },
];
const read = (top: object) => effectFromJson({ format: 'kunai-vfx', version: 1, parameters, variants, ...top });
const only = (parameter: object) => ({ parameters: [{ ...power, ...parameter }], variants: [] });

describe('parameters in a file', () => {
  it('are saved as they were written', () => {
    const text = serializeEffect(read({}));
    expect(JSON.parse(text)).toMatchObject({ parameters, variants });
    expect(JSON.parse(text).parameters[1]).toEqual(parameters[1]);
    expect(parseEffect(text, 'a.vfx')).toEqual(read({}));
  });

  it('take other spellings', () => {
    const effect = read({
      parameters: [
        { Name: 'glow', TYPE: 'Color', default: [1, 0, 0] },
        { name: 'palette', type: 'gradient', default: { gradient } },
      ],
      variants: [{ name: 'ice', values: { GLOW: [0, 0, 1] } }, { name: 'plain' }],
    });
    expect(effect.parameters.map((each) => each.default)).toEqual([[1, 0, 0, 1], gradient]);
    expect(effect.variants.map(({ values }) => values)).toEqual([{ glow: [0, 0, 1, 1] }, {}]);
  });

  it.each([
    [only({ default: 2 }), 'parameters[0].default: must be at most 1, found 2.'],
    [only({ default: undefined }), 'parameters[0].default: expected a value'],
    [only({ min: 3 }), 'parameters[0].max: must be at least min, which is 3, found 1.'],
    [only({ type: 'text' }), 'parameters[0].type: expected one of number, color, gradient, point, path'],
    [only({ type: 'point', default: [0, 0, 0] }), 'parameters[0].min: only a number has a range'],
    [only({ name: 'my power' }), '"my power" cannot be used in an expression'],
    [only({ name: '__proto__' }), '"__proto__" cannot be used in an expression'],
    [{ parameters: [power, { ...power, name: 'Power' }] }, 'more than one parameter is named "Power"'],
    [{ parameters: Array(1e5).fill(power) }, 'parameters: has more than the limit of 64 entries.'],
    [{ variants: [variants[0], variants[0]] }, 'variants[1].name: more than one variant is named "ice"'],
    [{ variants: [{ name: 'a', values: { heat: 1 } }] }, 'no parameter named "heat". The effect has power, free'],
    [{ variants: [{ name: 'a', values: { glow: 1 } }] }, 'variants[0].values.glow: expected a list, found 1.'],
    [{ variants: [{ name: 'a', values: { route: Array(65).fill([0, 0, 0]) } }] }, 'the limit of 64 entries'],
    [{ systems: [{ homing: { target: 'power' } }] }, 'homing.target: there is no point parameter named "power".'],
  ])('refuse %#', (top, message) => expect(() => read(top)).toThrow(message));

  it('are read or refused with a cause, whatever they hold', () => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(...parameters.map((each) => each.default)));
    const name = fc.constantFrom('a', 'A', 'b', 'constructor', 'toString', '');
    const type = fc.constantFrom(...parameters.map((each) => each.type));
    const top = fc.record({
      parameters: fc.array(fc.record({ name, type, default: value }), { maxLength: 2 }),
      variants: fc.array(fc.record({ name, values: fc.dictionary(name, value, { maxKeys: 1 }) }), { maxLength: 1 }),
    });
    const saved = (given: object) => {
      try {
        return serializeEffect(read(given));
      } catch (error) {
        expect(error).toBeInstanceOf(EffectError);
      }
    };
    fc.assert(
      fc.property(top, (given) => {
        const text = saved(given);
        if (text) expect(serializeEffect(parseEffect(text, 'a.vfx'))).toBe(text);
      }),
      { numRuns: 500 },
    );
  });
});

it('makes chosen values the defaults, and leaves each variant as it looked', () => {
  const defaults = (effect: ReturnType<typeof read>) => effect.parameters.map((each) => each.default);
  const baked = withValues(read({}), { variant: 'ICE', values: { power: 1 } });
  expect(defaults(baked).slice(0, 3)).toEqual([1, 7, [0.3, 0.7, 1, 1]]);
  for (const { name: variant } of variants)
    expect(defaults(withValues(baked, { variant }))).toEqual(defaults(withValues(read({}), { variant })));
});
