import { existsSync, readFileSync } from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { FileAccess } from '../../../main/workspace/files/file-access';
import { isOnAnotherShare } from '../../../main/workspace/files/portable-path';
import { versionOf } from '../../../main/workspace/files/version-of';
import { effectText, folderWith, whitePng } from '../../support/effect-files';

let at: (name?: string) => string;
let files: FileAccess;

beforeEach(() => {
  at = folderWith({
    'fx/spark.vfx': effectText('Spark', '../textures/used.png', '../.ssh/id_rsa'),
    'fx/broken.vfx': effectText('Broken', '../textures/used.png').slice(0, -3),
    'textures/used.png': whitePng,
    'textures/private.png': whitePng,
    '.ssh/id_rsa': 'secret',
  });
  files = new FileAccess(async () => at('unpacked'), at('fx/spark.vfx'));
});

it('reads the images of an effect only once it is opened, and none beside them', async () => {
  await expect(files.readAsset(at('textures/used.png'))).rejects.toThrow('no opened effect refers to it');
  await files.open(at('fx/spark.vfx'));
  expect(Buffer.from(await files.readAsset(at('textures/used.png')))).toEqual(whitePng);
  await expect(files.readAsset(at('textures/private.png'))).rejects.toThrow('no opened effect refers to it');
  await expect(files.readAsset(`${at('textures/used.png')}/../private.png`)).rejects.toThrow('no opened effect');
});

it('does not read a file that an effect names but that is no image', async () => {
  await files.open(at('fx/spark.vfx'));
  await expect(files.readAsset(at('.ssh/id_rsa'))).rejects.toThrow('not an image or a model');
});

it('reads a chosen image but does not write it', async () => {
  const path = files.allowAsset(at('textures/private.png'));
  expect(Buffer.from(await files.readAsset(path))).toEqual(whitePng);
  await expect(files.save({ path, text: '' })).rejects.toThrow('not opened or chosen for saving');
});

it('writes only where the user opened or chose', async () => {
  await expect(files.save({ path: at('new.vfx'), text: 'new' })).rejects.toThrow(at('new.vfx'));
  expect(existsSync(at('new.vfx'))).toBe(false);
  await files.save({ path: files.allowSaving(at('new.vfx')), text: 'new' });
  expect(readFileSync(at('new.vfx'), 'utf8')).toBe('new');
});

it('allows nothing for a file that fails to open', async () => {
  await expect(files.open(at('fx/broken.vfx'))).rejects.toThrow(/broken\.vfx:1:\d+/);
  await expect(files.save({ path: at('fx/broken.vfx'), text: '' })).rejects.toThrow('not opened');
  await expect(files.readAsset(at('textures/used.png'))).rejects.toThrow('no opened effect');
});

it('does not let the page reach an image by saving a reference to it and reloading', async () => {
  const { path } = (await files.launchFile())!;
  const text = effectText('Spark', '../textures/private.png');
  await files.save({ path, text });
  expect(await files.launchFile()).toEqual({ path, text, version: versionOf(text) });
  await expect(files.readAsset(at('textures/private.png'))).rejects.toThrow('no opened effect');
});

it.each([
  ['//other/share/a.png', 'C:/fx/a.vfx', true],
  ['//other/share/a.png', '//studio/art/a.vfx', true],
  ['//Studio/art/textures/a.png', '//studio/art/fx/a.vfx', false],
  ['D:/textures/a.png', 'C:/fx/a.vfx', false],
])('tells whether %s is on another network share than %s', (path, effectPath, expected) => {
  expect(isOnAnotherShare(path, effectPath)).toBe(expected);
});

it('tells one of two editors that save at the same instant', async () => {
  const editors = [files, new FileAccess(async () => at('unpacked'), at('fx/spark.vfx'))];
  for (let round = 0; round < 10; round++) {
    const [{ path, version }] = await Promise.all(
      editors.map((editor) => editor.read(editor.allowSaving(at('fx/spark.vfx')))),
    );
    const texts = editors.map((_, i) => effectText(`${round} ${i}`));
    const versions = await Promise.all(
      editors.map((editor, i) => editor.save({ path, text: texts[i], replaces: version })),
    );
    expect(versions.filter((saved) => saved !== null)).toEqual([versionOf(readFileSync(path))]);
  }
});
