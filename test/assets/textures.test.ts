import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeImage } from '../../modules/assets/images/decode-image';

const decoded = (name: string) => decodeImage(readFileSync(`assets/textures/${name}.png`));
const noises = readdirSync('assets/textures').flatMap((file) => /^(noise-.*)\.png$/.exec(file)?.[1] ?? []);

it.each([
  ...[...noises, 'hexagons', 'flow-curl', 'normal-noise'].map((name) => [name, 'UV']),
  ...['bolt', 'bolts', 'laser', 'slash-streaks', 'telegraph-lane'].map((name) => [name, 'U']),
])('%s repeats along %s with no seam', async (name, axes) => {
  const { width, height, data } = await decoded(name);
  for (const axis of axes) {
    const [lines, length, stride, step] = axis === 'U' ? [width, height, 1, width] : [height, width, width, 1];
    /** How much each line of texels differs from the one before it. The first comes after the last. */
    const jumps = Array.from({ length: lines }, (_, line) => {
      let sum = 0;
      for (let i = 0; i < 4 * length; i++) {
        const at = (index: number) => data[4 * (index * stride + (i >> 2) * step) + (i % 4)];
        sum += Math.abs(at(line) - at((line + lines - 1) % lines));
      }
      return sum;
    });
    expect(jumps[0]).toBeLessThan(1.1 * Math.max(...jumps.slice(1)));
  }
});

it.each(['flow-swirl', 'flow-outward', 'normal-ring', 'normal-lens'])('%s is still at its corner', async (name) => {
  expect([...(await decoded(name)).data.subarray(0, 2)]).toEqual([128, 128]);
});
