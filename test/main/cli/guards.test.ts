import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { cliScript, hasChromium, isPosix, temporaryFolder } from '../../support/environment';
import { triangleGltf } from '../../support/models';
import { burstOf } from '../../support/simulation';

const fileOf = (parts: object) => JSON.stringify({ format: 'kunai-vfx', version: 1, ...parts });
const noSandbox = '#!/bin/sh\necho "FATAL: The SUID sandbox helper binary was found, but" >&2\nkill -TRAP $$';
const at = folderWith({
  'Pictures/private.png': whitePng,
  'fx/prying.vfx': effectText('Prying', '../Pictures/private.png'),
  'fx/knight.vfx': fileOf({ meshes: [{ model: 'knight.gltf' }] }),
  'fx/knight.gltf': triangleGltf({ images: [{ uri: 'knight.png' }] }).text,
  'fx/knight.png': whitePng,
  'fx/many.vfx': fileOf({ systems: [{ main: { maxParticles: 2e5 }, emission: burstOf(2e5) }] }),
  'fx/plain.vfx': effectText('Plain'),
  'fx/broken/electron': noSandbox,
});
const options = (env: object = {}) => ({ cwd: at('fx'), env: { ...process.env, ...env } });
const kunai = (command: string, env?: object) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], {
    ...options(env),
    encoding: 'utf8',
    maxBuffer: 2 ** 27,
  });
const start = (command: string, env?: object) =>
  spawn(process.execPath, [cliScript, ...command.split(' ')], options(env));

describe('a file outside the project', () => {
  it.each([
    'export prying.vfx --to bundle --out x',
    'export prying.vfx --to unity --out x --force',
    'export prying.vfx --to sheet --out x --allow .',
    'render prying.vfx --time 0 --out x/a.png',
  ])('stops %s', (command) => {
    const { status, stderr } = kunai(command);
    expect([status, existsSync(at('fx/x'))]).toEqual([2, false]);
    expect(stderr).toContain(`${at('Pictures/private.png')} (System 0: material.texture)`);
    expect(stderr).toContain(`--allow "${at('Pictures')}"`);
  });

  it('is taken and listed once its folder is allowed', () => {
    const { stdout } = kunai('export prying.vfx --to bundle --out allowed --allow ../Pictures --allow other');
    expect(stdout).toContain('Files taken:\n  ../Pictures/private.png\n');
  });
});

it("does not render over a model's texture", () => {
  expect(kunai('render knight.vfx --time 0 --out knight.png').stderr).toContain('the effect itself uses that file');
  expect(readFileSync(at('fx/knight.png'))).toEqual(whitePng);
});

it('prints more particles than would fit in its memory as objects', () => {
  const { status, stdout } = kunai('simulate many.vfx --time 0.02 --json', { NODE_OPTIONS: '--max-old-space-size=48' });
  const lines = stdout.trimEnd().split('\n');
  expect([status, lines.length]).toEqual([0, 2e5 + 2]);
  expect(JSON.parse(lines.at(-2)!.slice(0, -1))).toMatchObject({ id: 2e5 - 2, size: [1, 1, 1] });
});

it.each(['simulate many.vfx --time 0.02 --json', 'simulate plain.vfx --time 1', '--help'])(
  'ends %s quietly when nothing reads it',
  async (command) => {
    const child = start(command);
    child.stdout.destroy();
    const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([errors.join(''), code]).toEqual(['', 0]);
  },
);

it.runIf(isPosix)('leaves no temporary folder when it is interrupted (POSIX)', async () => {
  const TMPDIR = temporaryFolder();
  const child = start('check many.vfx many.vfx', { TMPDIR });
  await expect.poll(() => readdirSync(TMPDIR, { recursive: true }).length).toBeGreaterThan(3);
  child.kill('SIGINT');
  const [errors, [, signal]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([errors.join(''), signal, readdirSync(TMPDIR)]).toEqual(['', 'SIGINT', []]);
});

describe.runIf(process.platform === 'linux')("where Electron's sandbox cannot start (Linux)", () => {
  chmodSync(at('fx/broken/electron'), 0o755);
  const broken = { ELECTRON_OVERRIDE_DIST_PATH: at('fx/broken') };
  const render = 'render plain.vfx --time 0 --size 8x8 --api webgl2 --out plain.png';

  it('gives the cause and the cure', () => {
    const { status, stderr } = kunai(render, { ...broken, PATH: '', CHROME_PATH: '' });
    expect(status).toBe(2);
    expect(stderr).toMatch(/sandbox cannot start.*\n {2}sudo chown root '.*chrome-sandbox'/);
  });

  it.skipIf(!hasChromium)('draws in Chromium', () => {
    expect(kunai(render, broken)).toMatchObject({ status: 0, stderr: '' });
    expect(existsSync(at('fx/plain.png'))).toBe(true);
  });
});
