import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { folderWith, whitePng } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { square } from '../../support/pictures';

const puff = (texture: string) =>
  JSON.stringify({
    format: 'kunai-vfx',
    version: 1,
    systems: [square({ main: { loop: false, startLifetime: 0.1 }, material: { texture } })],
  });
const at = folderWith({
  'fx/a.vfx': puff('white.png'),
  'fx/b.vfx': '{',
  'fx/c/d.vfx': puff('../white.png'),
  'fx/white.png': whitePng,
});
const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at(), encoding: 'utf8' });

it('exports a folder with progress, and exits 2 for the damaged effect in it', () => {
  const { status, stdout, stderr } = kunai('export fx --to bundle --out game --json');
  expect(status).toBe(2);
  expect(stderr).toMatch(
    /^\[1\/3\] a\.vfx\n\[2\/3\] b\.vfx\n\[3\/3\] c\/d\.vfx\nfx.b\.vfx:1:2: the file ends too soon/,
  );
  expect(JSON.parse(stdout)).toEqual({
    effects: [
      { name: 'a.vfx', output: 'a.vfx', notes: [] },
      { name: 'b.vfx', error: expect.stringContaining('ends too soon') },
      { name: 'c/d.vfx', output: 'c/d.vfx', notes: [] },
    ],
    files: ['white.png', 'a.vfx', 'c/d.vfx', 'kunai-export.json'],
  });
  expect(kunai('export game --to bundle --separate --out bundles')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Wrote bundles: 2 effects in 3 files/),
  });
  expect(existsSync(at('bundles/c/d.vfxb'))).toBe(true);
});

it('checks every effect in a folder, past a damaged one', () => {
  const { status, stdout, stderr } = kunai('check fx');
  expect(status).toBe(2);
  expect(stderr).toMatch(/\[2\/3\] fx.b\.vfx\nfx.b\.vfx:1:2: .*\n\[3\/3\]/);
  expect(stdout).toMatch(/^fx.a\.vfx: .*^fx.c.d\.vfx: .*^Checked 3: .* 1 invalid\.$.*b\.vfx: invalid/ms);
}, 120_000);
