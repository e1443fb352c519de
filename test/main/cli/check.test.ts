import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { pngOf, square } from '../../support/pictures';

const fileOf = (...systems: object[]) => JSON.stringify({ format: 'kunai-vfx', version: 1, step: 0.1, systems });
const brief = (name: string, main?: object, material?: object) =>
  square({ name, main: { loop: false, duration: 0.1, startLifetime: 0.2, ...main }, material });
const disc = (radius: number) => pngOf(32, 32, (x, y) => [255, 255, 255, 255 * +(Math.hypot(x - 16, y - 16) < radius)]);

const inFolder = folderWith({
  'sound.vfx': fileOf(brief('Square')),
  'roomy.vfx': fileOf(brief('Red\u001b[31m', { maxParticles: 5000 })),
  'lost.vfx': fileOf(brief('Spark', {}, { texture: 'lost.png' })),
  'typo.vfx': fileOf({ main: { startSped: 1 } }),
  'pair.vfx': fileOf(brief('A', {}, { texture: 'a.png' }), brief('B', {}, { texture: 'b.png' })),
  'a.png': disc(15),
  'b.png': disc(13),
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: inFolder(), encoding: 'utf8' });

it('exits 0 when nothing is found, or what is found is ignored', () => {
  const { stdout, stderr, status } = kunai('check sound.vfx roomy.vfx --ignore atlas,Capacity --budget MOBILE');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^sound.vfx: no findings\n.*mobile budget\n +Peak particles +1 +20,000\n/);
  expect(stdout).toMatch(/100 instances\n +Particles +100\n/);
  expect(stdout).toContain('roomy.vfx: no findings');
});

it('exits 1 on a finding, which a bundle no longer has if packing mends it', () => {
  expect(kunai('export pair.vfx --to bundle --out pair.vfxb').status).toBe(0);
  const { stdout, status } = kunai('check roomy.vfx pair.vfx pair.vfxb');
  expect(status).toBe(1);
  expect(stdout).toContain('Max Particles is too high: Red\uFFFD[31m [capacity]');
  expect(stdout).toContain('Fix: Set Max Particles to 2.');
  expect(stdout).toContain('Could share an atlas: A, B [atlas]');
  expect(stdout).toContain('pair.vfxb: no findings');
});

it('reports every file when some are bad, and exits 2', () => {
  const { stdout, stderr, status } = kunai('check typo.vfx absent.vfx lost.vfx sound.vfx --json');
  expect(status).toBe(2);
  expect(stderr).toMatch(/typo\.vfx.*startSped[^]*absent\.vfx/);
  expect(JSON.parse(stdout)).toMatchObject({
    budget: { name: 'desktop', drawCalls: 24 },
    files: [
      { file: 'typo.vfx', error: expect.stringContaining('startSped') },
      { file: 'absent.vfx', error: expect.stringContaining('absent.vfx') },
      { findings: [{ kind: 'file', systems: ['Spark'], message: expect.stringContaining('lost.png') }] },
      {
        cost: { particles: 1, drawCalls: 1, peakOverdraw: 1 },
        systems: [{ name: 'Square' }],
        findings: [],
        hundredInstances: { particles: 100 },
      },
    ],
  });
});

it.each([
  ['check', 'missing required argument'],
  ['check sound.vfx --budget console', 'mobile, desktop'],
  ['check sound.vfx --ignore smoke', 'half-resolution'],
])('refuses `%s`', (command, cause) => {
  const { stderr, status } = kunai(command);
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
});
