import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { Picture, square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const fileOf = (...systems: object[]) => JSON.stringify({ format: 'kunai-vfx', version: 1, step: 0.1, systems });
const drop = { name: 'Drop', main: { startSpeed: 0, gravityModifier: 1 }, emission: burstOf(1) };
const files = {
  'fx.vfx': fileOf({ ...drop, children: [{ name: 'Spray', emission: {}, shape: {} }] }, { name: 'Idle' }),
  'square.vfx': fileOf(square({ transform: { position: [40, 50, 60] } })),
  'gpu.vfx': fileOf({ ...drop, backend: 'gpu' }),
  'typo.vfx': fileOf({ main: { startSped: 1 } }),
};
const inFolder = folderWith(files);

function kunai(command: string, env: object = {}) {
  return spawnSync(process.execPath, [cliScript, ...command.split(' ')], {
    cwd: inFolder(),
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
}

describe('simulate', () => {
  it.each(backends)('prints every particle from the %s, depth first', (backend) => {
    const { stdout, stderr, status } = kunai(`simulate fx.vfx --time 0.3 --json --backend ${backend}`);
    expect([status, stderr]).toEqual([0, '']);
    const { systems } = JSON.parse(stdout);
    expect(systems.map(({ name, born, alive }: any) => [name, born, alive])).toEqual([
      ['Drop', 1, 1],
      ['Spray', 3, 3],
      ['Idle', 0, 0],
    ]);
    expect(systems[0].particles[0]).toMatchObject({
      id: 0,
      lifetime: 5,
      size: [1, 1, 1],
      rotation: [0, 0, 0],
      color: [1, 1, 1, 1],
    });
    expectClose([systems[0].particles[0].age, ...systems[0].particles[0].position], [0.3, 0, -0.5886, 0]);
  });

  it('changes with the seed, and not with the frame rate or the way a number is typed', () => {
    const run = (options: string) => kunai(`simulate fx.vfx --json ${options}`).stdout;
    const plain = run('--time 1.25');
    expect([run('--time 1.25 --fps 7'), run('--time 1,25 --fps 144 --backend CPU')]).toEqual([plain, plain]);
    expect(run('--time 1.25 --seed 5')).not.toBe(plain);
  });

  it('prints counts', () => {
    expect(kunai('simulate fx.vfx --time 6').stdout).toMatch(/^Spray +60 +50$/m);
  });

  it.runIf(process.platform === 'linux')('falls back with no GPU, unless asked for it (Linux)', () => {
    const noBrowser = { ELECTRON_OVERRIDE_DIST_PATH: inFolder('none'), CHROME_PATH: '/bin/false' };
    const { status, stderr, stdout } = kunai('simulate fx.vfx --time 1 --backend gpu', noBrowser);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^The GPU back end needs a browser.*Chromium did not start/);
    expect(kunai('simulate gpu.vfx --time 1', noBrowser)).toMatchObject({
      stdout: expect.stringMatching(/^Drop +1 +1$/m),
      stderr: expect.stringContaining('It runs on the CPU.'),
    });
  });
});

it('compare prints counts, differences and times', () => {
  const { status, stdout } = kunai('compare fx.vfx --time 2');
  expect(stdout).toMatch(/^Spray +20 +20 +20 +20 +0 +0 +0 +0 +0 +0$/m);
  expect(stdout).toMatch(/CPU: [\d.]+ ms per step\nGPU: [\d.]+ ms per step.*\nThe back ends agree/);
  expect(status).toBe(0);
});

it.each(['webgpu', 'webgl2'])('render frames the effect on %s, with no display', (api) => {
  const { status, stderr } = kunai(`render square.vfx --time 0.1 --out ${api}.png --size 90x60 --raw --api ${api}`, {
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
  });
  expect([status, stderr]).toEqual([0, '']);
  const picture = new Picture(readFileSync(inFolder(`${api}.png`)));
  expect([picture.png.width, picture.png.height]).toEqual([90, 60]);
  expectClose([...picture.lit().x, ...picture.lit().y], [25, 65, 10, 50], 1);
});

it.each([
  ['simulate typo.vfx --time 1', /^typo\.vfx:1:\d+: systems\[0\]\.main\.startSped: unknown field/],
  ['compare gone.vfx --time 1', /gone\.vfx.*no such file/],
  ['render typo.vfx --time 1 --out bad.png', /startSped/],
  ['simulate fx.vfx', /--time/],
  ['simulate fx.vfx --time -1', /--time.*from 0/],
  ['simulate fx.vfx --time 1,500', /1500 or 1\.500/],
  ['simulate fx.vfx --time 900000', /--time.*limit/],
  ['simulate fx.vfx --time 1 --backend tpu', /cpu, gpu/],
  ['render fx.vfx --time 1 --out fx.vfx', /\.png/],
  ['render fx.vfx --time 1 --out bad.png --size 99999x1', /--size.*8192/],
  ['render fx.vfx --time 1 --out bad.png --backend gpu --api webgl2', /needs --api webgpu/],
])('%s exits 2 with the cause, and touches no file', (command, message) => {
  const { status, stderr, stdout } = kunai(command);
  expect(stderr).toMatch(message);
  expect([status, stdout, existsSync(inFolder('bad.png'))]).toEqual([2, '', false]);
  expect(readFileSync(inFolder('fx.vfx'), 'utf8')).toBe(files['fx.vfx']);
});
