import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { AssetReader } from '../../../main/workspace/files/asset-reader';
import { folderWith } from '../../support/effect-files';
import { isPosix } from '../../support/environment';

function readerOf(uri: string) {
  const at = folderWith({
    'models/a.gltf': JSON.stringify({ buffers: [{ uri }] }),
    'models/data/a.bin': 'points',
    'models/other.bin': 'private',
    'models/notes.txt': 'private',
    'above.bin': 'private',
  });
  const reader = new AssetReader();
  reader.allow(at('models/a.gltf'));
  return { at, reader };
}

it('reads the buffer of a .gltf once that is read, and no other beside it', async () => {
  const { at, reader } = readerOf('data/a.bin');
  await expect(reader.read(at('models/data/a.bin'))).rejects.toThrow('it was not chosen');
  await reader.read(at('models/a.gltf'));
  expect(Buffer.from(await reader.read(at('models/data/a.bin'))).toString()).toBe('points');
  await expect(reader.read(at('models/other.bin'))).rejects.toThrow('it was not chosen');
});

it.each([
  ['../above.bin', 'above.bin'],
  ['data/%2E%2E/..%5Cabove.bin', 'above.bin'],
  ['notes.txt', 'models/notes.txt'],
])('does not let a .gltf reach %s', async (uri, path) => {
  const { at, reader } = readerOf(uri);
  await reader.read(at('models/a.gltf'));
  await expect(reader.read(at(path))).rejects.toThrow('it was not chosen');
});

it.runIf(isPosix)('reads no buffer that links to another kind of file, or that an effect names (POSIX)', async () => {
  const { at, reader } = readerOf('link.bin');
  symlinkSync(at('models/notes.txt'), at('models/link.bin'));
  await reader.read(at('models/a.gltf'));
  await expect(reader.read(at('models/link.bin'))).rejects.toThrow("links to a file that is not a model's buffer");
  reader.allow(at('above.bin'));
  await expect(reader.read(at('above.bin'))).rejects.toThrow('not an image or a model');
});
