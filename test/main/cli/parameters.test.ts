import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { withParameters } from '../../../main/cli/commands/parameter-options';
import { folderWith } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { effectOf } from '../../support/simulation';

const white = { colors: [{ time: 0, color: [1, 1, 1] }], alphas: [{ time: 0, alpha: 1 }] };
const top = {
  parameters: [
    { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 },
    { name: 'glow', type: 'color', default: [1, 1, 1, 1] },
    { name: 'palette', type: 'gradient', default: white },
    { name: 'player', type: 'point', default: [0, 0, 0] },
    { name: 'route', type: 'path', default: [[0, 0, 0]] },
  ],
  variants: [{ name: 'ice', values: { power: 1, glow: [0, 0, 1, 1] } }],
};
const system = {
  main: { startColor: { expression: 'glow' } },
  emission: { rateOverTime: 0, bursts: [{ count: { expression: 'lerp(10, 50, power)' } }] },
};
const inFolder = folderWith({
  'fx.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, ...top, systems: [system] }),
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: inFolder(), encoding: 'utf8' });
function played(options: string) {
  const [{ born, particles }] = JSON.parse(kunai(`simulate --json --time 0.1 ${options}`).stdout).systems;
  return [born, particles[0].color];
}

it('plays and exports with a variant and values', () => {
  expect(played('fx.vfx')).toEqual([30, [1, 1, 1, 1]]);
  expect(played('fx.vfx --set power=0 --variant Ice')).toEqual([10, [0, 0, 1, 1]]);
  expect(kunai('export fx.vfx --to bundle --out red.vfxb --set glow=1,0,0').status).toBe(0);
  expect(played('red.vfxb')).toEqual([30, [1, 0, 0, 1]]);
  const report = kunai('export fx.vfx --to unity --out unity/ --variant ice').stdout;
  expect(report).toContain('The parameter glow is fixed at 0, 0, 1, 1.');
  expect(report).toContain("A game's choice among the variants: ice.");
  expect(kunai('simulate fx.vfx --time 1 --variant fire')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('--variant: there is no variant named "fire". The effect has ice.'),
  });
});

const valueOf = (name: string, text: string) =>
  withParameters(effectOf([], top), { set: [[name, text]] }).parameters.find(
    (each) => each.name === name.toLowerCase(),
  )!.default;

// prettier-ignore
it.each([
  ['Power', '0,25', 0.25],
  ['glow', '1, 0.5 ,0', [1, 0.5, 0, 1]],
  ['glow', '#FF000000', [1, 0, 0, 0]],
  ['player', '[1, 2, 3]', [1, 2, 3]],
  ['route', '1,2,3;4,5,6', [[1, 2, 3], [4, 5, 6]]],
  ['route', '1,2,3,4,5,6', [[1, 2, 3], [4, 5, 6]]],
  ['palette', '1,0,0;0,0,1,0', {
    colors: [{ time: 0, color: [1, 0, 0] }, { time: 1, color: [0, 0, 1] }],
    alphas: [{ time: 0, alpha: 1 }, { time: 1, alpha: 0 }],
  }],
])('reads %s=%s', (name, text, value) => expect(valueOf(name, text)).toEqual(value));

it.each([
  ['heat', '1', '--set: there is no parameter named "heat". The effect has power, glow'],
  ['power', '2', '--set power: Expected a number from 0 to 1.'],
  ['power', '', '--set power: Expected a number'],
  ['glow', '255,128,0', '--set: glow[0]: must be at most 1, found 255.'],
  ['player', '1,2', '--set player: Expected a point, such as'],
  ['route', '1,2,3,4', '--set route: Expected three numbers for each point'],
  ['palette', '{"colors"', '--set palette: '],
])('refuses %s=%s', (name, text, message) => expect(() => valueOf(name, text)).toThrow(message));
