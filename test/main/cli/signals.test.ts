import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { burstOf } from '../../support/simulation';

const systems = [
  { name: 'Blast', main: { loop: false, startOn: 'impact', startDelay: 0.2 }, emission: burstOf(7) },
  { name: 'Smoke', emission: { rateOverTime: 10 } },
];
const inFolder = folderWith({
  'fx.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, signals: [{ name: 'impact', time: 1 }], systems }),
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: inFolder(), encoding: 'utf8' });
const born = (options: string) =>
  JSON.parse(kunai(`simulate --json ${options}`).stdout).systems.map((system: { born: number }) => system.born);

it("sends the signals that it is given, or else the file's own", () => {
  expect(born('fx.vfx --time 3.2 --signal impact@3')).toEqual([0, 32]);
  expect(born('fx.vfx --time 3.25 --signal Impact@0,5 --signal impact@3')).toEqual([14, 32]);
  expect(born('fx.vfx --time 2')).toEqual([7, 20]);
  expect(born('fx.vfx --time 2 --signal none')).toEqual([0, 20]);
});

it('keeps them in a bundle, and names them as left out of a Unity prefab', () => {
  expect(kunai('export fx.vfx --to bundle --out late.vfxb --signal impact@3').status).toBe(0);
  expect(born('late.vfxb --time 2')).toEqual([0, 20]);
  expect(kunai('export fx.vfx --to unity --out unity/').stdout).toMatch(
    /Effect: Signals[^]*Main: Start On|Main: Start On[^]*Effect: Signals/,
  );
});

it.each([
  ['boom@1', 'the effect has no signal "boom". It has "impact".'],
  ['impact', 'Expected a name and a time, such as impact@1.5'],
  ['impact@-1', 'Expected a number from 0'],
])('refuses --signal %s', (signal, message) => {
  const { status, stderr } = kunai(`simulate fx.vfx --time 1 --signal ${signal}`);
  expect(status).not.toBe(0);
  expect(stderr).toContain(message);
});
