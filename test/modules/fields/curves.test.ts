import { describe, expect, it } from 'vitest';
import { evaluateCurve } from '../../../modules/fields/curves';
import { backends, burstOf, expectClose, keys, mean, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const times = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** With both handles flat and reaching right across, the Bézier is x = 3s − 6s² + 4s³ and y = 3s² − 2s³. */
function fullyWeighted(t: number) {
  const s = 0.5 + Math.cbrt(2 * t - 1) / 2;
  return 3 * s * s - 2 * s ** 3;
}

const curves: [string, any, (t: number) => number][] = [
  ['a line, clamped outside its keys', { curve: keys([0.2, 1], [0.6, 3]) }, (t) => Math.min(Math.max(5 * t, 1), 3)],
  ['one key, with a multiplier', { curve: keys([0.5, 2]), multiplier: 3 }, () => 6],
  ['keys out of order', { curve: keys([1, 0], [0, 0], [0.5, 1]) }, (t) => 1 - Math.abs(2 * t - 1)],
  [
    'Hermite slopes',
    {
      curve: [
        { time: 0, value: 0, outSlope: 0 },
        { time: 1, value: 1, inSlope: 3 },
      ],
    },
    (t) => t ** 3,
  ],
  [
    'an infinite slope',
    {
      curve: [
        { time: 0, value: 1, outSlope: 'Infinity' },
        { time: 0.3, value: 2 },
      ],
    },
    (t) => (t < 0.3 ? 1 : 2),
  ],
  ['two keys at one time', { curve: keys([0, 0], [0.7, 0.7], [0.7, 5], [1, 5]) }, (t) => (t < 0.7 ? t : 5)],
  [
    'weights',
    {
      curve: [
        { time: 0.01, value: 0, outSlope: 0, outWeight: 1 },
        { time: 1.01, value: 1, inSlope: 0, inWeight: 1 },
      ],
    },
    (t) => fullyWeighted(t - 0.01),
  ],
  [
    'a loop after the keys',
    { curve: keys([0, 0], [0.35, 0.35]), postWrapMode: 'loop' },
    (t) => (t === 0.7 ? NaN : t % 0.35),
  ],
  [
    'a ping-pong before the keys',
    { curve: keys([0.75, 0], [1, 1]), preWrapMode: 'pingPong' },
    (t) => Math.abs(((t * 4) % 2) - 1),
  ],
];

/** NaN marks a time that sits exactly on a jump. */
function expectCurve(values: number[], exact: (t: number) => number) {
  const kept = times.map((t, i) => [values[i], exact(t)]).filter(([, expected]) => !Number.isNaN(expected));
  expectClose(
    kept.map(([value]) => value),
    kept.map(([, expected]) => expected),
    2e-4,
  );
}

it.each(curves)('the host follows %s', (_, curve, exact) => {
  expectCurve(
    times.map((t) => evaluateCurve(curve, t, 0)),
    exact,
  );
});

const stops = (mode: string) => ({
  mode,
  colors: [
    { time: 0.2, color: [0, 0, 0] },
    { time: 0.6, color: [1, 1, 1] },
  ],
  alphas: [
    { time: 0, alpha: 0 },
    { time: 0.5, alpha: 1 },
    { time: 1, alpha: 0.5 },
  ],
});
const flat = (color: number[], alpha: number) => ({ colors: [{ time: 0, color }], alphas: [{ time: 0, alpha }] });

describe.each(backends)('on the %s', (backend) => {
  const overLife = (modules: object, count = 1) =>
    play(backend, { main: { startLifetime: 1 }, emission: burstOf(count), ...modules }, { step: 0.1 });
  async function along(modules: object) {
    const player = overLife(modules);
    const samples = [];
    while (samples.length < times.length) samples.push((await player.run(1).particles())[0]);
    return samples;
  }

  it.each(curves)('size follows %s', async (_, size, exact) => {
    expectCurve(
      (await along({ sizeOverLifetime: { size } })).map((particle) => particle.size[0]),
      exact,
    );
  });

  it('keeps each particle at its own share between two curves, drawn for each axis', async () => {
    const between = { minCurve: keys([0, 1], [1, 2]), maxCurve: keys([0, 2], [1, 4]) };
    const player = overLife({ sizeOverLifetime: { separateAxes: true, x: between, y: between, z: 7 } }, 1000);
    const [early, late] = [await player.run(2).particles(), await player.run(6).particles()];
    const shares = early.map(({ size }) => size[0] / 1.2 - 1);
    expectClose(
      late.map(({ size }) => size[0] / 1.8 - 1),
      shares,
    );
    expectClose([Math.min(...shares), mean(shares), Math.max(...shares)], [0, 0.5, 1], 0.03);
    expectClose([mean(early.map(({ size }) => Math.abs(size[0] - size[1]) / 1.2)), early[0].size[2]], [1 / 3, 7], 0.03);
  });

  it('blends a gradient, and multiplies the start colour by it', async () => {
    const samples = await along({
      main: { startLifetime: 1, startColor: [0.5, 1, 1, 1] },
      colorOverLifetime: { color: { gradient: stops('blend') } },
    });
    expectClose(
      samples.map(({ color }) => color[0]),
      [0, 0, 0.125, 0.25, 0.375, 0.5, 0.5, 0.5, 0.5],
    );
    expectClose(
      samples.map(({ color }) => color[3]),
      [0.2, 0.4, 0.6, 0.8, 1, 0.9, 0.8, 0.7, 0.6],
    );
  });

  it('takes the first later key of a fixed gradient', async () => {
    const samples = await along({ colorOverLifetime: { color: { gradient: stops('fixed') } } });
    expect(samples.map(({ color }) => color[1])).toEqual([0, 1, 1, 1, 1, 1, 1, 1, 1]);
    expect(samples.map(({ color }) => color[3])).toEqual([1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5]);
  });

  it('blends perceptually, where the lightness of grey is the cube root of its light', async () => {
    const samples = await along({ colorOverLifetime: { color: { gradient: stops('perceptualBlend') } } });
    expectClose(
      samples.slice(2, 5).map(({ color }) => color[2]),
      [0.25, 0.5, 0.75].map((l) => 1.055 * (l ** 3) ** (1 / 2.4) - 0.055),
      1 / 512,
    );
  });

  it.each([
    ['two colours', { min: [0, 1, 0, 0], max: [1, 0, 0, 1] }],
    ['two gradients', { minGradient: flat([0, 1, 0], 0), maxGradient: flat([1, 0, 0], 1) }],
    [
      'a random colour',
      {
        randomColor: {
          colors: [
            { time: 0, color: [0, 1, 0] },
            { time: 1, color: [1, 0, 0] },
          ],
          alphas: [
            { time: 0, alpha: 0 },
            { time: 1, alpha: 1 },
          ],
        },
      },
    ],
  ])('draws one share for all channels of %s, and keeps it', async (_, color) => {
    const player = overLife({ colorOverLifetime: { color } }, 1000);
    const shares = (await player.run(1).particles()).map((particle) => particle.color[0]);
    expectClose(
      (await player.run(5).particles()).flatMap((particle) => particle.color),
      shares.flatMap((r) => [r, 1 - r, 0, r]),
    );
    expectClose([Math.min(...shares), mean(shares), Math.max(...shares)], [0, 0.5, 1], 0.03);
  });
});
