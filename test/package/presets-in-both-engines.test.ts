import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectFolder } from '../support/environment';
import { usePlay } from '../support/play';
import type { inBothEngines } from '../support/play-page/both-engines';

const play = usePlay<typeof inBothEngines, null>(undefined, 'both-engines');
const folder = join(projectFolder, 'assets/presets');

it.each(readdirSync(folder).filter((name) => name.endsWith('.vfx')))(
  '%s plays in the builds for three.js and Babylon.js as in the source',
  async (name) => {
    const effect = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    const shot = { effect, camera: [1, 2.5, -6], target: [0, 1, 0], size: 96 };
    const { alive, shown, babylon, three } = await play(null, shot, (compare, shot) => compare(shot));
    expect(shown).toBeGreaterThan(0);
    expect(babylon).toEqual({ alive, largestGap: 0, decibels: 99 });
    expect(three.alive).toBe(alive);
    expect(three.largestGap).toBeLessThan(1e-4);
    expect(three.decibels).toBeGreaterThan(35);
  },
);

it('an effect that nests a preset twice plays alike in both builds', async () => {
  const systems = [-1, 1].map((x) => ({
    name: 'Fire',
    nested: { file: 'campfire.vfx' },
    transform: { position: [x, 0, 0] },
  }));
  const shot = {
    effect: { format: 'kunai-vfx', version: 1, systems },
    camera: [1, 2.5, -6],
    target: [0, 1, 0],
    size: 96,
  };
  const { alive, shown, babylon, three } = await play(null, shot, (compare, shot) => compare(shot));
  expect(Math.min(alive, shown)).toBeGreaterThan(0);
  expect([babylon.alive, three.alive]).toEqual([alive, alive]);
  expect(Math.max(babylon.largestGap, three.largestGap)).toBeLessThan(1e-4);
});
