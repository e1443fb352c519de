import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { beforeAll, expect, it } from 'vitest';
import { writeEffectText } from '../../../main/workspace/files/write-file';
import { limits } from '../../../modules/base/limits';
import { folderWith } from '../../support/effect-files';
import { isPosix, projectFolder, temporaryFolder } from '../../support/environment';

const outDir = temporaryFolder();
const size = 4_000_000;

/** Node's arguments for a process that saves `size` letters to a file, `times` times. */
const saver = (path: string, times: number) => [
  '--input-type=module',
  '-e',
  `process.on('SIGXFSZ', () => {}); // A file size limit sends this; a full disk only fails the write.
   const { writeEffectText } = await import(process.argv[1]);
   for (let i = 0; i < ${times}; i++) await writeEffectText(process.argv[2], 'n'.repeat(${size}));`,
  pathToFileURL(join(outDir, 'save.mjs')).href,
  path,
];

beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: join(projectFolder, 'main/workspace/files/write-file.ts'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'save.mjs' } },
    },
  });
});

it.runIf(isPosix)('saves through a symbolic link and keeps the mode (POSIX)', async () => {
  const at = folderWith({ 'real.vfx': 'old' });
  chmodSync(at('real.vfx'), 0o660);
  symlinkSync('real.vfx', at('link.vfx'));
  await writeEffectText(at('link.vfx'), 'ใหม่');
  expect(readFileSync(at('real.vfx'), 'utf8')).toBe('ใหม่');
  expect(lstatSync(at('link.vfx')).isSymbolicLink()).toBe(true);
  expect(statSync(at('real.vfx')).mode & 0o777).toBe(0o660);
  expect(readdirSync(at())).toEqual(['link.vfx', 'real.vfx']);
});

it.runIf(isPosix)('keeps the old file when the disk fills up part of the way through (POSIX)', () => {
  const at = folderWith({ 'a.vfx': 'old' });
  const limited = ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, ...saver(at('a.vfx'), 1)];
  const { stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
  expect(readFileSync(at('a.vfx'), 'utf8').slice(0, 10)).toBe('old');
  expect(stderr).toContain(`${at('a.vfx')}: cannot be saved: it is larger than the system allows`);
  expect(readdirSync(at())).toEqual(['a.vfx']);
});

it.each([1, 2, 3, 5, 8, 13])(
  'leaves a whole file when killed at change %i to its folder, and the next save clears the rest',
  async (changes) => {
    const at = folderWith({ 'a.vfx': 'old' });
    const watcher = watch(at(), () => --changes === 0 && child.kill('SIGKILL'));
    const child = spawn(process.execPath, saver(at('a.vfx'), 1000));
    const [, signal] = await once(child, 'exit');
    watcher.close();
    expect(signal).toBe('SIGKILL');
    expect(['old'.length, size]).toContain(statSync(at('a.vfx')).size);
    await writeEffectText(at('a.vfx'), 'next');
    expect(readdirSync(at())).toEqual(['a.vfx']);
  },
);

it('refuses to save what it could not open again', async () => {
  const at = folderWith({ 'a.vfx': 'old' });
  await expect(writeEffectText(at('a.vfx'), ' '.repeat(limits.fileBytes + 1))).rejects.toThrow('too large');
  expect(readFileSync(at('a.vfx'), 'utf8')).toBe('old');
});

it('names the file when its folder has gone', async () => {
  const path = folderWith()('gone/a.vfx');
  await expect(writeEffectText(path, '')).rejects.toThrow(`${path}: cannot be saved: there is no such file or folder`);
});
