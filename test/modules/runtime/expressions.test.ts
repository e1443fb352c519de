import { afterEach, beforeEach, expect, it } from 'vitest';
import { srgbToLinear } from '../../../modules/fields/color-spaces';
import { runtimeCode } from '../../../modules/runtime/needed-code';
import { loadAllCode } from '../../../modules/simulation/needed-code';
import { expressionCode } from '../../../modules/compiler/binder';
import { cameraAt, fakeScene } from '../../support/fake-engine';

beforeEach(() => runtimeCode.forEach(([code]) => (code.loaded = undefined)));
afterEach(() => loadAllCode(runtimeCode));

const one = { main: { startSpeed: 0 }, emission: { rateOverTime: 0, bursts: [{ count: 1 }] } };
const grey = (level: number) => ({
  colors: [{ time: 0, color: [level, level, level] }],
  alphas: [{ time: 0, alpha: 1 }],
});
const parameters = [
  { name: 'glow', type: 'color', default: [1, 1, 1, 1] },
  { name: 'heat', type: 'gradient', default: grey(1) },
];

it("gives each instance its own material's colours in one draw, and compiles nothing when they are set", async () => {
  const { load, frame, effects } = fakeScene();
  const material = { tint: { expression: 'glow' }, ramp: { color: { expression: 'heat' } } };
  const prefab = await load({ ...one, material }, { parameters });
  const reds = Array.from({ length: 50 }, (_, i) => (i + 1) / 64);
  const instances = reds.map((red) => prefab.spawn({ parameters: { glow: [red, 0, 0, 1] } }));
  frame(2);
  const drawn = () => {
    const draws = effects.drawsFor(cameraAt(), 1 / 60);
    const floats = [...effects.batcher.table.floats.subarray(0, 4 * effects.batcher.table.length)];
    const has = (level: number) => floats.some((value) => Math.abs(value / srgbToLinear(level) - 1) < 1e-5);
    // A ramp's table stays sRGB.
    return { shaders: draws.map(({ shader }) => shader), has, hasRamp: floats.includes(Math.fround(0.95)) };
  };
  const before = drawn();
  expect([before.shaders.length, reds.every(before.has), before.has(0.9), before.hasRamp]).toEqual([
    1,
    true,
    false,
    false,
  ]);

  instances[0].set('glow', [0.9, 0, 0, 1]);
  instances[1].set('heat', grey(0.95) as never);
  const after = drawn();
  expect([after.has(reds[0]), after.has(0.9), after.hasRamp]).toEqual([false, true, true]);
  expect(after.shaders.map((shader) => shader === before.shaders[0])).toEqual([true]);
});

it('refuses a file with a faulty expression, by its field and column', async () => {
  await expect(fakeScene().load({ script: { update: 'velocity += window.x' } })).rejects.toThrow(
    /: systems\[0\]\.script\.update: column 13: unknown name "window"\.$/,
  );
});

it('fetches the code for a first expression that a game writes, and undoes a faulty one with its cause', async () => {
  const { load, frame, warnings } = fakeScene();
  const instance = (await load(one)).spawn();
  expect(expressionCode.loaded).toBeUndefined();
  instance.systems[0].main.startSize = { expression: 'nothing' };
  instance.systems[0].main.startSpeed = { expression: '2 * 30' };
  await expect.poll(() => (frame(), warnings.length)).toBe(1);
  expect(warnings[0]).toContain('main.startSize: column 1: unknown name "nothing".');
  instance.restart();
  expect(frame(11)[0][0].places[0][2]).toBeCloseTo(10, 0);
});
