import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { nest, textOf } from '../../modules/nesting/library';
import { folderWith, whitePng } from '../../support/effect-files';
import { cliScript } from '../../support/environment';

const sparks = {
  name: 'Sparks',
  main: { loop: false, duration: 0.1 },
  emission: { rateOverTime: 0, bursts: [{ count: 7 }] },
  material: { texture: 'dot.png' },
};
const at = folderWith({
  'game/package.json': '{}',
  'game/fx.vfx': textOf({
    systems: [nest('A', 'parts/hit.vfx'), nest('B', 'parts/hit.vfx', {}, { main: { startDelay: 1 } })],
  }),
  'game/parts/hit.vfx': textOf({ systems: [sparks] }),
  'game/parts/dot.png': whitePng,
  'game/far.vfx': textOf({ systems: [nest('Far', '../other.vfx')] }),
  'other.vfx': textOf({}),
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at('game'), encoding: 'utf8' });
const born = (options: string) =>
  JSON.parse(kunai(`simulate --json ${options}`).stdout).systems.map((system: { born: number }) => system.born);

it('plays nested effects, and builds them into a bundle and a Unity prefab', () => {
  expect(born('fx.vfx --time 0.5')).toEqual([0, 7, 0, 0]);
  expect(kunai('export fx.vfx --to bundle --out fx.vfxb').stdout).toContain('parts/dot.png');
  expect(born('fx.vfxb --time 1.5')).toEqual([0, 7, 0, 7]);
  expect(kunai('export fx.vfx --to unity --out unity/').status).toBe(0);
  expect(readFileSync(at('game/unity/fx.prefab'), 'utf8')).toContain('B/Sparks');
});

it('takes no nested effect from outside the project unasked', () => {
  expect(kunai('export far.vfx --to bundle --out far.vfxb').stderr).toContain('other.vfx (Far: nested.file)');
});
