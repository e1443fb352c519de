import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { version } from '../../../package.json';
import { startServer } from '../../support/browser-editor';
import { effectText, folderWith } from '../../support/effect-files';
import { cliScript } from '../../support/environment';

const at = folderWith({ 'a.vfx': effectText('A'), 'cut.vfx': '{"format": ', 'broken/electron': '#!/bin/sh\nexit 127' });
chmodSync(at('broken/electron'), 0o755);

const kunai = (...args: string[]) =>
  spawnSync(process.execPath, [cliScript, ...args], { cwd: at(), encoding: 'utf8', timeout: 30_000 });

it('prints its version', () => {
  expect(kunai('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
});

it.each([
  [['--fast'], /unknown option '--fast'/],
  [['a.vfx', 'b.vfx'], /too many arguments/],
  [['absent.vfx'], /^absent\.vfx: cannot be read: there is no such file or folder\.\n$/],
  [['cut.vfx'], /^cut\.vfx:1:\d+: .*\n$/],
])('exits with 2 and a message for %j', (args, message) => {
  expect(kunai(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

it('opens a bundle', async () => {
  expect(kunai('export', 'a.vfx', '--to', 'bundle', '--out', 'a.vfxb').status).toBe(0);
  const server = await startServer(['--browser', at('a.vfxb')]);
  onTestFinished(server.stop);
  const launched = await fetch(`${server.url}host/launchFile`, { method: 'POST', body: 'null' });
  expect(JSON.parse((await launched.json()).text).name).toBe('A');
});

describe.runIf(process.platform === 'linux')('falls back to a browser and says why (Linux)', () => {
  it.each([
    ['there is no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }],
    ['holds no Electron binary', { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: at() }],
    [
      'stopped before it opened a window (exit code 127)',
      { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: at('broken') },
    ],
  ])('%s', async (reason, env) => {
    const server = await startServer([at('a.vfx')], env);
    onTestFinished(server.stop);
    expect(server.output).toContain(reason);
    const launched = await fetch(`${server.url}host/launchFile`, { method: 'POST', body: 'null' });
    expect(await launched.json()).toMatchObject({ path: at('a.vfx') });
  });
});
