import { spawnSync } from 'node:child_process';
import fs, { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { temporaryPath } from '../../../main/workspace/files/temporary';
import { writeWhole } from '../../../main/workspace/files/write-file';
import { writeOutputs } from '../../../main/workspace/files/write-outputs';
import { folderWith } from '../../support/effect-files';
import { isPosix } from '../../support/environment';

const newFiles = (...names: string[]) => new Map(names.map((name) => [name, 'new']));

it('changes nothing, and leaves no folder, if a later file of a set cannot be written', async () => {
  const at = folderWith({ 'a.txt': 'old', blocker: '' });
  await expect(writeOutputs(at(), newFiles('a.txt', 'new/deep/b.txt', 'blocker/c.txt'), true)).rejects.toThrow('c.txt');
  expect([readdirSync(at()), readFileSync(at('a.txt'), 'utf8')]).toEqual([['a.txt', 'blocker'], 'old']);
});

it('puts the old files back if the last of a set is held by another program', async () => {
  const at = folderWith({ 'a.txt': 'old', 'c.txt': 'old' });
  const { renameSync } = fs;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (basename(String(to)) === 'c.txt') throw Object.assign(new Error(), { code: 'EBUSY' });
    renameSync(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => (spy.mockRestore(), syncBuiltinESMExports()));
  await expect(writeOutputs(at(), newFiles('a.txt', 'b.txt', 'c.txt'), true)).rejects.toThrow('another program');
  expect([readdirSync(at()), readFileSync(at('a.txt'), 'utf8')]).toEqual([['a.txt', 'c.txt'], 'old']);
});

it('lets one of two jobs have a new name, and tells the other', async () => {
  const at = folderWith();
  const jobs = ['one', 'two'].map((text) => writeOutputs(at(), new Map([['a.txt', text]]), false).then(() => text));
  const written = (await Promise.allSettled(jobs)).flatMap((job) => (job.status === 'fulfilled' ? job.value : []));
  expect(written).toEqual([readFileSync(at('a.txt'), 'utf8')]);
});

it('replaces no source, by a hard link or through a linked folder', async () => {
  const at = folderWith({ 'art/a.png': 'old' });
  linkSync(at('art/a.png'), at('twin.png'));
  symlinkSync(at('art'), at('shortcut'), 'junction');
  const sources = [at('art/a.png')];
  await expect(writeOutputs(at(), newFiles('twin.png'), true, sources)).rejects.toThrow('uses that file');
  await expect(writeOutputs(at('shortcut'), newFiles('a.png'), true, sources)).rejects.toThrow('uses that file');
});

it.runIf(isPosix)('replaces neither a source that is a link nor what it leads to (POSIX)', async () => {
  const at = folderWith({ 'real.png': 'old' });
  symlinkSync('real.png', at('link.png'));
  for (const name of ['real.png', 'link.png']) {
    await expect(writeOutputs(at(), newFiles(name), true, [at('link.png')])).rejects.toThrow('uses that file');
  }
});

it("clears what an ended process left, and neither a running one's files nor the user's", async () => {
  const at = folderWith({ 'a.vfx.1': 'a backup' });
  const { pid } = spawnSync(process.execPath, ['-e', '']);
  const running = temporaryPath(at());
  const left = [temporaryPath(at()), temporaryPath(at(), 'lock')].map((path) =>
    basename(path).replace(`-${process.pid}-`, `-${pid}-`),
  );
  for (const path of [running, ...left.map((name) => at(name))]) writeFileSync(path, '');
  await writeWhole(at('a.vfx'), 'new');
  expect(readdirSync(at())).toEqual([basename(running), 'a.vfx', 'a.vfx.1']);
});

it('keeps the last of several writes to one file', async () => {
  const at = folderWith();
  await Promise.all([1, 2, 3, 4, 5].map((i) => writeWhole(at('a'), String(i))));
  expect(readFileSync(at('a'), 'utf8')).toBe('5');
});
