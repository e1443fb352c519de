import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ExpressionError } from '../../../modules/fields/expressions/expression-error';
import { CheckedExpression, CheckedScript } from '../../../modules/fields/expressions/formulas';
import { builtins } from '../../../modules/fields/expressions/functions';
import { namesIn, renameIn } from '../../../modules/fields/expressions/rename';
import { tokensOf } from '../../../modules/fields/expressions/tokens';
import { curve, gradient } from '../../../modules/fields/fields';
import type { Parameter } from '../../../modules/fields/parameters';
import { hostLeaves, particleLeaves, randomExpression, randomParameters } from '../../support/random-expressions';

const number = curve(0, { help: '', min: -1e18, max: 1e18 });
const color = gradient([1, 1, 1, 1], { help: '' });
const fire = {
  colors: [
    { time: 0, color: [1, 0, 0] },
    { time: 1, color: [0, 0, 1] },
  ],
  alphas: [{ time: 0, alpha: 1 }],
};
const parameters = [
  ...randomParameters,
  { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 },
  { name: 'fire', type: 'gradient', default: fire },
  {
    name: 'route',
    type: 'path',
    default: [
      [0, 0, 0],
      [2, 0, 0],
      [2, 4, 0],
    ],
  },
] as Parameter[];

const checked = (text: string, own = parameters) => new CheckedExpression(text, number, own);
const valueOf = (text: string) => checked(text).evaluate(0.25, 0.5)[0];

function faultOf(text: string, check: (text: string) => unknown = checked) {
  try {
    check(text);
  } catch (error) {
    if (error instanceof ExpressionError) return error.describe(text);
    throw error;
  }
}
const script = (text: string) => new CheckedScript(text, 'update', parameters);

describe('an expression', () => {
  it.each<[string, number]>([
    ['lerp(10, 50, power)', 30],
    ['1 + 2 * 3 - 8 / 4 / 2', 6],
    ['-2 * -(1 + .5) - 1e1 + 2.f', -5],
    ['7 % 4 + mod(-1, 3)', 5],
    ['1 < 2 && !(3 <= 2) || false ? 4 : 5', 4],
    ['0 > 1 ? 1 : 2 > 1 ? 2 : 3', 2],
    ['float(vec2(1, 2) == vec2(1, 2)) + float(vec2(1, 2) != vec2(1, 3))', 2],
    ['vec4(vec2(1, 2), 3, 4).wzyx.xy.g', 3],
    ['(vec3(1, 2, 3) * 2 + 1).z + vec3(glow).g', 7.5],
    ['float x = 3; vec2 v = vec2(x, 4); v.yx *= 2; length(v)', 10],
    ['float x = 1; if (power > 0) { float y = 5; x = y; } else x = 9; x', 5],
    ['\uFEFF\tconst float x = 2 // two\r\nx /* times */ * x;', 4],
    ['fire.r + fire(1).b', 1.75],
    ['route(0.75).y + route.x', 3],
    ['smoothstep(1, 0, 0.25) + step(1, 1) + smoothstep(2, 2, 3)', 2.84375],
    ['pow(-2, 3) + pow(-2, 2) + pow(0, 0)', -3],
    ['pow(-2, 5) + pow(9, power)', -29],
    ['dot(cross(vec3(1, 0, 0), vec3(0, 1, 0)), vec3(0, 0, 3)) + distance(vec2(0), vec2(3, 4))', 8],
    ['reflect(vec2(1, -1), vec2(0, 5)).y + normalize(vec2(0, -9)).y', 0],
    ['rotate(vec3(1, 0, 0), vec3(0, 0, 2), PI / 2).y', 1],
    ['dot(hsv(1. / 3, 1, 0.5), vec3(1, 10, 100))', 5],
    ['random(2, 4)', 3],
    ['1 / 0 + power / (a - a) + 1 / b + 1 % b + sqrt(-1) + normalize(vec3(b)).x + inversesqrt(b)', 0],
  ])('%j is %d', (text, expected) => expect(valueOf(text)).toBeCloseTo(expected, 4));

  it.each([
    'sin',
    'cos',
    'tan',
    'asin',
    'acos',
    'atan',
    'tanh',
    'exp',
    'log',
    'log2',
    'sqrt',
    'sign',
    'ceil',
    'round',
    'trunc',
  ] as const)('has the usual %s', (name) => {
    for (const x of [0.1, 0.7, 0.95, -0.6].filter((x) => !Number.isNaN(Math[name](x))))
      expect(valueOf(`${name}(${x})`)).toBeCloseTo(Math[name](x), 5);
  });

  it('takes the example of every function', () => {
    for (const { example } of builtins)
      expect(faultOf(`custom1.x = float(${example})`, script), example).toBeUndefined();
  });

  it('gives a vec3 an alpha of 1, and keeps a result within the bounds of its field', () => {
    expect([...new CheckedExpression('vec3(-1, 0.5, 7)', color, []).evaluate(0, 0)]).toEqual([0, 0.5, 1, 1]);
  });

  it.each<[string, number, number]>([
    ['lerp(10, 50, power)', 10, 50],
    ['lerp(50, 10, life) * power', 0, 50],
    ['a * a', 0, 25],
    ['power > 2 ? 100 : random(1, 2)', 1, 2],
    ['6 / (1 + power) + min(time, 4)', 3, 10],
  ])('%j ranges from %d to %d', (text, min, max) => expect(checked(text).range).toEqual({ min, max }));

  it('is finite and within its range, whatever its parameters hold', () => {
    const within = (min: number, max: number) =>
      fc.oneof(fc.constantFrom(min, 0, max), fc.double({ min, max, noNaN: true }));
    fc.assert(
      fc.property(randomExpression(hostLeaves, 3), within(-3, 5), within(0, 1), (text, ...values) => {
        const formula = checked(
          text,
          parameters.map((each, i) => ({ ...each, default: values[i] ?? each.default }) as Parameter),
        );
        const [value] = formula.evaluate(0, 0);
        const { min, max } = formula.range;
        expect([Math.abs(value) <= 1e18, value >= min, value <= max], `${value} of ${min} to ${max}`).toEqual([
          true,
          true,
          true,
        ]);
      }),
      { numRuns: 1500 },
    );
  });
});

describe('a fault', () => {
  it.each([
    ['', 'column 1: the expression is empty.'],
    ['lerp(10, 50, powr)', 'column 14: unknown name "powr". Did you mean power?'],
    ['2 * Time', 'column 5: unknown name "Time". Did you mean time?'],
    ['Sin(1)', 'column 1: unknown function "Sin". Did you mean sin?'],
    ['constructor', 'column 1: unknown name "constructor".'],
    ['__proto__(1)', 'column 1: unknown function "__proto__".'],
    ['glow.constructor', 'column 6: a vec4 has no "constructor". Its parts are x, y, z, w or r, g, b, a.'],
    ['0,5 * power', 'column 2: write decimals with a point, as in 0.5.'],
    ['power ^ 2', 'column 7: "^" cannot stand here; write a power as pow(x, y).'],
    ['(1 + 2', 'column 7: expected ")", found the end.'],
    ['1 +\n  "a"', 'line 2, column 3: expected a number, a name or "(", found "\\"".'],
    ['lerp(1, 2)', 'column 1: expected lerp(a, b, share); found 2 arguments.'],
    ['position + glow', 'column 12: expected a vec3, found a vec4.'],
    ['position', 'column 1: this field takes a float; found a vec3.'],
    ['power ? 1 : 2', 'column 1: expected a condition, such as x > 0, found a float.'],
    ['vec3(1, 2).x', 'column 1: vec3 takes 1 or 3 numbers, found 2.'],
    ['1e40', 'column 1: a number can be at most 1e+18.'],
    ['size.x', 'column 1: "size" is not known here. Only the Script module reads it.'],
    ['velocity = vec3(0); 1', 'column 1: "velocity" cannot be written. An expression can write only its own names.'],
    ['float power = 1; power', 'column 7: "power" is the name of a parameter.'],
    ['1 /* one', 'column 3: this comment has no */.'],
  ])('in %j is "%s"', (text, message) => expect(faultOf(text)).toBe(message));

  it.each([
    ['for (;;) {}', 'column 1: there are no loops.'],
    ['int i = 0;', 'column 1: "int" is not a type. The types are bool, float, vec2, vec3, vec4.'],
    ['velocty += 1;', 'column 1: unknown name "velocty". Did you mean velocity?'],
    ['rotation = 1;', 'column 12: expected a vec3, found a float.'],
    ['position.xx = vec2(1);', 'column 10: a part is assigned to twice.'],
    ['velocity * 2;', 'column 1: nothing is done with this value. Assign it to a name.'],
    ['if (age > 1) { float x = 1; } size = x;', 'column 38: unknown name "x".'],
    [
      'lifetime = 1;',
      'column 1: "lifetime" cannot be written. This script can write position, velocity, custom1, custom2, color, size, rotation.',
    ],
  ])('in the script %j is "%s"', (text, message) => expect(faultOf(text, script)).toBe(message));

  it('names a parameter that hides a built-in name', () => {
    const own = [{ name: 'color', type: 'color', default: [1, 1, 1, 1] }] as Parameter[];
    expect(faultOf('color.r', (text) => checked(text, own))).toBeUndefined();
    expect(faultOf('color.r = 1', (text) => new CheckedScript(text, 'birth', own))).toContain('both a parameter and');
  });

  it.each([
    ['4096 characters', '1+'.repeat(5e6)],
    ['32 levels', '('.repeat(4000)],
    ['32 levels', '!'.repeat(4000)],
    ['32 levels', 'if(true)'.repeat(500)],
    ['4096 operations', 'curl(position).x+'.repeat(200) + '1'],
    ['600 operations that each need the one before', 'a+'.repeat(2000) + 'a'],
  ])('refuses more than %s', (limit, text) => expect(faultOf(text)).toContain(`limit of ${limit}`));

  it('is all that any text can cause, and lies within the text', () => {
    const pieces = [
      ...'()+-*/%<>=!?:;,.{} \n',
      'if',
      'else',
      'float',
      'vec3',
      'bool',
      'const',
      'kill',
      'x',
      'xyz',
      '1',
      '&&',
      '+=',
      '/*',
      '//',
      'position',
      'size',
      'fire',
      'sin',
      'toString',
    ];
    const piece = fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...pieces) },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
    );
    const damaged = fc
      .tuple(randomExpression(particleLeaves, 2), fc.nat(), fc.nat(2), piece)
      .map(([text, at, drop, added]) => {
        const tokens = tokensOf(`if (age < 1) { size.x *= ${text}; } else kill();`).map((token) => token.text);
        return tokens.toSpliced(at % tokens.length, drop, added).join(' ');
      });
    const outcomes = new Set<string>();
    fc.assert(
      fc.property(
        fc.oneof(
          damaged,
          fc.array(piece, { maxLength: 12 }).map((all) => all.join(' ')),
        ),
        (text) => {
          for (const check of [checked, script]) {
            try {
              check(text);
              outcomes.add('valid');
            } catch (error) {
              if (!(error instanceof ExpressionError)) throw error;
              const { from, to } = error.span;
              expect(from >= 0 && from <= to && to <= text.length).toBe(true);
              outcomes.add(error.reason.split(' ').slice(0, 2).join(' '));
            }
          }
        },
      ),
      { numRuns: 4000 },
    );
    expect([outcomes.has('valid'), outcomes.size > 15]).toEqual([true, true]);
  });
});

it('renames a name, but no function, part, comment or longer name', () => {
  const text = 'length(position.x) * length + x + lengthy // length';
  expect(renameIn(renameIn(text, 'length', 'span'), 'x', 'across')).toBe(
    'length(position.x) * span + across + lengthy // length',
  );
  expect([...namesIn('fire(life).r + sin(power')]).toEqual(['fire', 'life', 'power']);
});
