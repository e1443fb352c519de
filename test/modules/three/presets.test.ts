import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectFolder } from '../../support/environment';
import { usePlay } from '../../support/play';
import type { Game, Options } from '../../support/play-page/three-page';

const play = usePlay<Game, Options>(undefined, 'three-page');
const folder = join(projectFolder, 'assets/presets');

it.each(readdirSync(folder).filter((name) => name.endsWith('.vfx')))(
  '%s plays in three.js as in Babylon.js',
  async (name) => {
    const effect = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    const shot = { effect, camera: [1, 2.5, -6], target: [0, 1, 0], size: 96 };
    const { alive, largestGap, shown, decibels } = await play({}, shot, async (game, shot) => ({
      ...(await game.inBothEngines(shot)),
      pictures: [],
    }));
    expect(alive[1]).toBe(alive[0]);
    expect(largestGap).toBeLessThan(1e-4);
    expect(shown).toBeGreaterThan(0);
    expect(decibels).toBeGreaterThan(35);
  },
);
