/** Valid expressions that use every function and operator, with awkward numbers among the plain ones. */
import fc from 'fast-check';
import { builtins } from '../../modules/fields/expressions/functions';

export const randomParameters = [
  { name: 'a', type: 'number', default: 0.7, min: -3, max: 5 },
  { name: 'b', type: 'number', default: 0, min: 0, max: 1 },
  { name: 'glow', type: 'color', default: [1, 0.5, 0.1, 1] },
];

/** By their count of parts. */
type Leaves = readonly (readonly string[])[];
export const hostLeaves: Leaves = [[], ['a', 'b', 'glow.g'], ['vec2(a, b)'], ['glow.rgb'], ['glow']];
export const particleLeaves: Leaves = [
  [],
  ['a', 'b', 'id', 'age', 'life', 'time', 'dt', 'speed', 'position.x', 'random()'],
  ['position.zx'],
  ['position', 'velocity'],
  ['glow', 'vec4(velocity, life)'],
];

const literal = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: -40, max: 40 }).map((tenths) => `(${tenths / 10})`) },
  { weight: 1, arbitrary: fc.constantFrom('0', '1', '2', '3', '1e-6', '1e18', '(-1e12)', 'PI') },
);

/** How many parts a function gives, where that is not the size of its arguments. */
const resultSizes: Record<string, number> = {
  length: 1,
  distance: 1,
  dot: 1,
  hash: 1,
  noise: 1,
  cross: 3,
  rotate: 3,
  hsv: 3,
  curl: 3,
};

export function randomExpression(leaves: Leaves, depth: number): fc.Arbitrary<string> {
  const known = new Map<string, fc.Arbitrary<string>>();
  const term = (size: number, left: number): fc.Arbitrary<string> => {
    if (!known.has(`${size} ${left}`)) known.set(`${size} ${left}`, build(size, left));
    return known.get(`${size} ${left}`)!;
  };
  function build(size: number, left: number): fc.Arbitrary<string> {
    const leaf = fc.constantFrom(...leaves[size]);
    if (left === 0) return fc.oneof(leaf, leaf, size > 1 ? literal.map((x) => `vec${size}(${x})`) : literal);
    const [same, one] = [term(size, left - 1), term(1, left - 1)];
    const calls = builtins.flatMap((form) => {
      const own = resultSizes[form.name];
      if ('each' in form ? form.isRandom && (leaves === hostLeaves || form.args.length === 0) : own && own !== size)
        return [];
      const args = form.args.map((_, i) => ('each' in form ? same : term(form.sizes[i] || (own ? 3 : size), left - 1)));
      return fc.tuple(...args).map((texts) => `${form.name}(${texts.join(', ')})`);
    });
    const operation = fc
      .tuple(same, fc.constantFrom(...'+-*/%'), fc.oneof(same, one))
      .map((parts) => `(${parts.join(' ')})`);
    const condition = fc
      .tuple(one, fc.constantFrom('<', '<=', '>', '>=', '==', '!='), one)
      .map((parts) => parts.join(' '));
    return fc.oneof(
      { weight: 6, arbitrary: fc.oneof(...calls) },
      { weight: 3, arbitrary: operation },
      { weight: 1, arbitrary: fc.tuple(condition, same, same).map(([test, x, y]) => `(${test} ? ${x} : ${y})`) },
      { weight: 1, arbitrary: term(4, left - 1).map((text) => `${text}.${'wzyx'.slice(0, size)}`) },
    );
  }
  return term(1, depth);
}

/** A system that shows eight expressions in its Custom Data, and moves by two more. */
export const randomScriptedSystem = fc
  .array(randomExpression(particleLeaves, 2), { minLength: 10, maxLength: 10 })
  .map((texts) => ({
    main: { startLifetime: 2, startSpeed: { min: 0, max: 3 } },
    emission: { rateOverTime: 30, bursts: [{ count: 30 }] },
    shape: { shapeType: 'sphere' },
    script: {
      birth: `velocity.x += clamp(${texts[8]}, -5, 5)`,
      update: `velocity.y += clamp(${texts[9]}, -5, 5) * dt`,
    },
    customData: {
      custom1Mode: 'vector',
      custom2Mode: 'vector',
      ...Object.fromEntries(
        texts.slice(0, 8).map((text, i) => [`custom${1 + (i >> 2)}${'XYZW'[i & 3]}`, { expression: text }]),
      ),
    },
  }));
