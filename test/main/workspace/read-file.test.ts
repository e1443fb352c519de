import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readAssetBytes, readEffectText } from '../../../main/workspace/files/read-file';
import { limits } from '../../../modules/base/limits';
import { EffectError } from '../../../modules/base/effect-error';
import { folderWith, whitePng } from '../../support/effect-files';
import { isPosix } from '../../support/environment';

const at = folderWith({
  'marked.vfx': '\uFEFF{"name": "ไฟ"}',
  'utf16.vfx': Buffer.from('\uFEFF{}', 'utf16le'),
  'huge.vfx': '',
  'huge.png': '',
  'folder.png/inside': '',
  'dot.PNG': whitePng,
  id_rsa: 'secret',
});
truncateSync(at('huge.vfx'), limits.fileBytes + 1);
truncateSync(at('huge.png'), limits.imageBytes + 1);

describe('readEffectText', () => {
  it('reads UTF-8 and drops a byte-order mark', async () => {
    expect(await readEffectText(at('marked.vfx'))).toBe('{"name": "ไฟ"}');
  });

  it.each([
    ['absent.vfx', 'there is no such file'],
    ['folder.png', 'it is a folder'],
    ['huge.vfx', 'it is too large'],
    ['utf16.vfx', 'it is not UTF-8'],
  ])('refuses %s, naming the file and the cause', async (name, cause) => {
    const error = await readEffectText(at(name)).catch((error) => error);
    expect(error).toBeInstanceOf(EffectError);
    expect(error.message).toContain(`${at(name)}: cannot be read: ${cause}`);
  });
});

describe('readAssetBytes', () => {
  it('gives the bytes of a file and no others', async () => {
    expect(Buffer.from((await readAssetBytes(at('dot.PNG'))).buffer)).toEqual(whitePng);
  });

  it.each([
    ['id_rsa', 'it is not an image or a model'],
    ['absent.png', 'there is no such file'],
    ['folder.png', 'it is a folder'],
    ['huge.png', 'it is too large'],
  ])('refuses %s, naming the file and the cause', async (name, cause) => {
    await expect(readAssetBytes(at(name))).rejects.toThrow(`${at(name)}: cannot be read: ${cause}`);
  });
});

it.runIf(isPosix)('follows a link to an image, and no link to another kind of file (POSIX)', async () => {
  symlinkSync(at('id_rsa'), at('disguised.png'));
  symlinkSync(at('dot.PNG'), at('linked.png'));
  expect(Buffer.from(await readAssetBytes(at('linked.png')))).toEqual(whitePng);
  await expect(readAssetBytes(at('disguised.png'))).rejects.toThrow('it links to a file that is not an image');
});

it.runIf(isPosix)('does not wait for a pipe (POSIX)', async () => {
  execFileSync('mkfifo', [at('pipe.png')]);
  for (const read of [readEffectText, readAssetBytes]) {
    await expect(read(at('pipe.png'))).rejects.toThrow(`${at('pipe.png')}: cannot be read: it is not a regular file`);
  }
});
