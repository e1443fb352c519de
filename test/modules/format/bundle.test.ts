import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { deflateSync, strToU8, unzipSync, type ZipOptions, zipSync } from 'fflate';
import { normalize } from 'pathe';
import { describe, expect, it, vi } from 'vitest';
import { loadPlayable, playTo, startSimulation } from '../../../main/cli/commands/play';
import { readerFor } from '../../../main/workspace/files/asset-reader';
import { readEffect } from '../../../main/workspace/files/read-effect';
import { readBundle } from '../../../modules/format/bundle/read-bundle';
import { writeBundle } from '../../../modules/authoring/write-bundle';
import { EffectError } from '../../../modules/base/effect-error';
import { referencedFiles } from '../../../modules/format/references';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { projectFolder } from '../../support/environment';
import { triangleGltf } from '../../support/models';
import { effectOf } from '../../support/simulation';

const mebibyte = 2 ** 20;
const seeded = { seed: 7, numRuns: 300 };
const bytesOf = (content: string | Uint8Array) => new Uint8Array(Buffer.from(content));

const readerOf = (files: Record<string, string | Uint8Array>) => async (reference: string) =>
  normalize(reference) in files ? bytesOf(files[normalize(reference)]) : Promise.reject(new Error('it is not there'));
const showing = (...textures: string[]) => effectOf(textures.map((texture) => ({ material: { texture } })));

function zipOf(files: Record<string, string | Uint8Array>, options?: ZipOptions) {
  const all = Object.entries({ 'effect.vfx': effectText('A'), ...files });
  return zipSync(Object.fromEntries(all.map(([name, content]) => [name, bytesOf(content)])), options);
}

/** Overwrites fields of the last entry in the directory, given by their offsets. */
function lying(zip: Uint8Array, fields: Record<number, number>) {
  const copy = Buffer.from(zip);
  const entry = copy.lastIndexOf('PK\x01\x02');
  for (const [offset, value] of Object.entries(fields)) copy.writeUInt32LE(value, entry + Number(offset));
  return copy;
}
const [methodField, packedSizeField, sizeField] = [10, 20, 24];

describe('writing a bundle', () => {
  it('takes each file once, under its own name and none of its folders', async () => {
    const files = { '../home/me/a.png': 'first', 'other/A.png': 'second', 'b?.png': 'third' };
    const effect = showing('../home/me/a.png', 'other/A.png', './other/A.png', 'b?.png', 'builtin:ring');
    const { bytes } = await writeBundle(effect, readerOf(files));
    expect(Object.keys(unzipSync(bytes))).toEqual(['effect.vfx', 'files/a.png', 'files/A 2.png', 'files/b_.png']);
    const bundle = readBundle(bytes, 'a.vfxb');
    const held = await Promise.all(referencedFiles(bundle.effect).map(bundle.readBytes));
    expect(held).toEqual(Object.values(files).map(bytesOf));
    expect(bundle.effect.systems[4].material.texture).toBe('builtin:ring');
  });

  it('keeps apart the buffers and images of two glTF files that share every name', async () => {
    const { text } = triangleGltf({ images: [{ uri: 'maps/my%20skin.png' }] }, 'data.bin');
    const model = (at: string) => ({
      [`${at}/m.gltf`]: text,
      [`${at}/data.bin`]: at,
      [`${at}/maps/my skin.png`]: at + at,
    });
    const effect = effectOf([], { meshes: ['x', 'y'].map((name) => ({ name, model: `${name}/m.gltf` })) });
    const bundle = readBundle((await writeBundle(effect, readerOf({ ...model('x'), ...model('y') }))).bytes, 'a');
    const parts = bundle.effect.meshes.flatMap(({ model }) =>
      ['data.bin', 'maps/my skin.png'].map((part) => bundle.readBytes(`${model}/../${part}`)),
    );
    expect(await Promise.all(parts)).toEqual(['x', 'xx', 'y', 'yy'].map(bytesOf));
  });

  it('gives the same bytes at another time, from another folder and from a bundle', async () => {
    const { bytes } = await writeBundle(showing('a.png'), readerOf({ 'a.png': whitePng }));
    vi.setSystemTime('2040-06-01');
    const moved = await writeBundle(showing('/art/a.png'), readerOf({ '/art/a.png': whitePng }));
    const { effect, readBytes } = readBundle(bytes, 'a');
    const again = await writeBundle(effect, readBytes);
    vi.useRealTimers();
    expect([moved.bytes, again.bytes]).toEqual([bytes, bytes]);
  });

  it('stops at a file that is missing or is a Git LFS pointer', async () => {
    const files = readerOf({ 'b.png': 'version https://git-lfs.github.com/spec/v1' });
    await expect(writeBundle(showing('a.png'), files)).rejects.toThrow('a.png: it is not there');
    await expect(writeBundle(showing('b.png'), files)).rejects.toThrow('b.png: it is a Git LFS pointer');
  });

  it('stops reading at the limit of size', async () => {
    const large = new Uint8Array(60 * mebibyte);
    const read = vi.fn(async () => large);
    const effect = showing(...[...'abcdefgh'].map((name) => `${name}.png`));
    await expect(writeBundle(effect, read, { atlas: false })).rejects.toThrow('limit of 256 MiB');
    expect(read).toHaveBeenCalledTimes(5);
  });
});

describe('a bundle gives the particles of its source', () => {
  const presets = readdirSync(`${projectFolder}/assets/presets`).filter((name) => name.endsWith('.vfx'));
  const { text, buffer } = triangleGltf({}, 'data.bin');
  const shape = { shapeType: 'mesh', mesh: '../art/m.gltf' };
  const at = folderWith({
    'fx/a.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [{ emission: {}, shape }] }),
    'art/m.gltf': text,
    'art/data.bin': buffer,
  });

  async function particlesOf(file: string) {
    const playable = await loadPlayable(file, { time: 0.4 });
    expect(playable.assets?.warningsFor(playable.effect) ?? []).toEqual([]);
    const simulation = startSimulation(playable, 'cpu');
    await playTo(simulation, 0.4);
    return simulation.read().finally(() => simulation.dispose());
  }

  const sources = ['hit-spark', 'burn'].map((name) => `${projectFolder}/assets/presets/${name}.vfx`);
  it.each([at('fx/a.vfx'), ...sources])('%#', async (file) => {
    const effect = await readEffect(file);
    const { bytes } = await writeBundle(effect, readerFor(effect, file));
    const expected = await particlesOf(file);
    expect(expected.some(({ alive }) => alive > 0)).toBe(true);
    expect(await particlesOf(folderWith({ 'renamed.zip': bytes })('renamed.zip'))).toEqual(expected);
  });

  it('and every preset can be bundled', async () => {
    for (const file of presets.map((name) => `${projectFolder}/assets/presets/${name}`)) {
      const effect = await readEffect(file);
      const { files, effect: bundled } = readBundle((await writeBundle(effect, readerFor(effect, file))).bytes, file);
      // Sprites may share an atlas, so the bundle's own effect says which files it needs.
      expect([...files.keys()].sort()).toEqual(['effect.vfx', ...referencedFiles(bundled)].sort());
      expect(files.size > 1).toBe(referencedFiles(effect).length > 0);
    }
  });
});

describe('reading a bundle', () => {
  const open = (zip: Uint8Array) => () => readBundle(zip, 'a.vfxb');

  it('takes a zip from another tool, with folders, a byte-order mark and CRLF', async () => {
    const text = `\uFEFF${effectText('A', '.\\art\\a.png').replaceAll(',', ',\r\n')}`;
    const { effect, readBytes } = open(zipOf({ 'effect.vfx': text, 'art/': '', 'art/a.png': whitePng }))();
    expect(await readBytes(effect.systems[0].material.texture)).toEqual(bytesOf(whitePng));
    await expect(readBytes('../a.png')).rejects.toThrow('not in the bundle');
  });

  it.each(['../a.png', '/a.png', 'x/../../a.png', 'C:/a.png', 'x\\..\\a.png', 'nul.png', 'a.png.', 'a\n.png'])(
    'refuses the entry %j',
    (name) => expect(open(zipOf({ [name]: 'x' }))).toThrow('is not a plain path inside the bundle'),
  );

  it.each(['../a.png', 'x/../../a.png', '..\\a.png'])('refuses the reference %j', (texture) => {
    expect(open(zipOf({ 'effect.vfx': effectText('A', texture) }))).toThrow('which is outside it');
  });

  it.each([
    ['it is not a zip file', bytesOf('{}')],
    ['it has no effect.vfx', zipSync({ 'a.vfx': strToU8('{}') })],
    ['it holds "A.png" twice', zipOf({ 'a.png': '', 'A.png': '' })],
    ['a.vfxb/effect.vfx:1:', zipOf({ 'effect.vfx': '{' })],
    ['another method than Deflate', lying(zipOf({}), { [methodField]: 14 })],
    ['more than 1024 files', zipOf(Object.fromEntries([...Array(1024).keys()].map((i) => [`${i}.png`, ''])))],
    ['limit of 8 MiB', lying(zipOf({}), { [sizeField]: 9 * mebibyte })],
    ['limit of 64 MiB', lying(zipOf({ 'a.png': '' }), { [sizeField]: 2 ** 32 - 1 })],
    ['not of the size that it declares', lying(zipOf({}), { [sizeField]: 1000 })],
    ['damaged or cut short', lying(zipOf({}), { [packedSizeField]: 2 ** 31 })],
  ])('says: %s', (message, zip) => expect(open(zip)).toThrow(message));

  it('adds up the declared sizes before it unpacks anything', () => {
    const zip = Buffer.from(zipOf(Object.fromEntries([...'abcde'].map((name) => [`${name}.png`, '']))));
    for (const name of 'abcde') zip.writeUInt32LE(60 * mebibyte, zip.lastIndexOf(`${name}.png`) - 46 + sizeField);
    expect(open(zip)).toThrow('limit of 256 MiB');
  });

  it('gives up on an entry that unpacks to more than it declares', () => {
    const packed = deflateSync(new Uint8Array(40 * mebibyte));
    const zip = lying(zipOf({ 'a.png': packed }, { level: 0 }), { [methodField]: 8, [sizeField]: 100 });
    expect(open(zip)).toThrow('not of the size that it declares');
  });

  it('gives back any files, stored or deflated', () => {
    const names = fc.stringMatching(/^[a-z0-9é]{1,6}(\/[a-zก-ฮ]{1,6})?_\.png$/);
    const files = fc.dictionary(
      names.filter((name) => !/^(con|prn|aux|nul|com\d|lpt\d)\//.test(name)),
      fc.uint8Array({ maxLength: 40_000, size: 'max' }),
      { maxKeys: 3 },
    );
    fc.assert(
      fc.property(files, fc.constantFrom(0, 6), (files, level) => {
        const read = open(zipOf(files, { level }))().files;
        expect(read.size).toBe(Object.keys(files).length + 1);
        for (const [name, bytes] of Object.entries(files)) expect(Buffer.compare(read.get(name)!, bytes)).toBe(0);
      }),
      { ...seeded, numRuns: 25 },
    );
  });

  it('refuses a damaged bundle by name, or else gives the same contents', () => {
    const zip = zipOf({ 'effect.vfx': effectText('A', 'a.png'), 'a.png': whitePng });
    const contents = (bytes: Uint8Array) => [...open(bytes)().files.values()];
    const place = fc.nat(zip.length - 1);
    const damage = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(damage, fc.option(place, { freq: 2 }), (changes, cut) => {
        const damaged = zip.slice(0, cut ?? undefined);
        for (const [at, value] of changes) damaged[at] = value;
        let read: Uint8Array[];
        try {
          read = contents(damaged);
        } catch (error) {
          return error instanceof EffectError && error.message.startsWith('a.vfxb');
        }
        expect(read).toEqual(contents(zip));
      }),
      { ...seeded, numRuns: 3000 },
    );
  });
});
