import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPackage } from '../../main/workspace/unity/read-package';
import { EffectError } from '../../modules/base/effect-error';
import { limits } from '../../modules/base/limits';
import { entriesOf, packageOf, tarOf } from '../support/unity-package';
import { asset, type Files, guid } from '../support/unity-project';

const files = { ...asset('Assets/fx/ประกาย: 1.prefab', 1, 'prefab'), ...asset('Assets/dot.png', 2, 'x'.repeat(700)) };
const whole = packageOf(files);
const read = async (bytes: Uint8Array) =>
  Object.fromEntries(
    [...(await readPackage(bytes, 'a.unitypackage'))].map(([path, data]) => [path, `${Buffer.from(data)}`]),
  );
const numbered = (path: string, i: number, content: string): Files => ({
  [path]: content,
  [`${path}.meta`]: `guid: ${i.toString(16).padStart(32, '0')}\n`,
});

it('gives back any files, in any order of entries and as each tool spells them', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ maxLength: 1100, size: 'max' }), { minLength: 1, maxLength: 4 }),
      fc.constantFrom('', './'),
      fc.constantFrom('', '\n', '\n00', '\n00.meta', '\r\n'),
      fc.constantFrom('/', '\\'),
      fc.infiniteStream(fc.nat()),
      async (contents, prefix, ending, slash, places) => {
        const own = Object.assign({}, ...contents.map((content, i) => numbered(`Assets/a b/${i}.mat`, i, content)));
        const entries = [
          ...entriesOf(own),
          { path: '.icon.png', content: 'icon' },
          { path: `${guid(9)}/pathname`, content: 'Assets/a b' },
          { path: `${guid(9)}/._asset`, content: 'macOS' },
          { path: 'packagemanagermanifest/asset', content: '{}' },
        ].map(({ path, content, ...rest }) => ({
          ...rest,
          path: prefix + path,
          content: path.endsWith('pathname') ? `${content}`.replaceAll('/', slash) + ending : content,
          place: places.next().value,
        }));
        expect(await read(gzipSync(tarOf(entries.sort((a, b) => a.place - b.place))))).toEqual(own);
      },
    ),
    { numRuns: 40 },
  ));

it('refuses a file that is cut anywhere, and never misreads one that is changed', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 255 }), async (at, change) => {
      await expect(read(whole.subarray(0, at))).rejects.toThrow(/cut short|not a gzipped tar|empty/);
      const changed = await read(whole.map((byte, i) => (i === at ? byte ^ change : byte))).catch((error) => error);
      if (!(changed instanceof EffectError)) expect(changed).toEqual(files);
    }),
  ));

it('reads or refuses by name any tar within a sound gzip, and gives no path that escapes', () => {
  const tar = tarOf(entriesOf(files));
  return fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(tar.length), fc.nat(255))),
      fc.nat(2 * tar.length),
      async (changes, end) => {
        const bytes = Buffer.from(tar.subarray(0, end));
        for (const [at, byte] of changes) bytes[at] = byte;
        const result = await read(gzipSync(bytes)).catch((error) => error);
        if (result instanceof Error)
          expect(result.message).toMatch(/^a.unitypackage: cannot be opened .*: (it|the file)/);
        else expect(Object.keys(result).filter((path) => /^\/|(^|\/)\.\.\//.test(path))).toEqual([]);
      },
    ),
  );
});

it('finds a file by its folder where the .meta is absent', async () => {
  const bare = entriesOf(files).filter(({ path }) => !path.endsWith('.meta'));
  expect((await read(gzipSync(tarOf(bare))))['Assets/dot.png.meta']).toContain(`guid: ${guid(2)}`);
});

const many = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => Object.entries(numbered(`${i}.mat`, i, ''))).flat());
const zeros = gzipSync(Buffer.alloc(2 ** 22));

it('takes as many files as a bundle', async () => {
  expect((await readPackage(packageOf(many(limits.bundleEntries)), '')).size).toBe(2 * limits.bundleEntries);
});

it.each<[string, () => Uint8Array]>([
  ['"../up.mat" is not a plain path', () => packageOf(asset('../up.mat', 1, ''))],
  ['up.mat" is not a plain path', () => packageOf(asset('Assets\\..\\..\\up.mat', 1, ''))],
  ['"/top.mat" is not a plain path', () => packageOf(asset('/top.mat', 1, ''))],
  ['"C:/top.mat" is not a plain path', () => packageOf(asset('C:/top.mat', 1, ''))],
  ['its entry "../asset" is not a plain path', () => packageOf(files, { path: '../asset' })],
  ['is a link', () => packageOf(files, { path: `${guid(3)}/asset`, type: 'SymbolicLink', linkpath: 'other' })],
  ['is a link', () => packageOf(files, { path: `${guid(3)}/asset`, type: 'Link', linkpath: 'other' })],
  ['is not a regular file', () => packageOf(files, { path: 'pipe', type: 'FIFO' })],
  [`"${guid(1)}/asset" twice`, () => packageOf(files, { path: `./${guid(1)}/asset` })],
  ['"assets/DOT.png" twice', () => packageOf({ ...files, ...asset('assets/DOT.png', 3, '') })],
  ['has no pathname', () => packageOf(files, { path: `${guid(3)}/asset` })],
  ['more than 1024 files', () => packageOf(many(limits.bundleEntries + 1))],
  ['more than 16384 entries', () => packageOf(files, ...Array(16384).fill({ path: 'a/', type: 'Directory' }))],
  ['larger than the limit of 64 MiB', () => packageOf(files, { path: 'big', size: limits.imageBytes + 1 })],
  ['unpacks to more than the limit of 256 MiB', () => Buffer.concat(Array(1000).fill(zeros))],
  ['damaged or cut short', () => gzipSync(tarOf(entriesOf(files)).subarray(0, -1600))],
  ['gzipped twice', () => gzipSync(whole)],
  ['not a gzipped tar', () => gzipSync('text '.repeat(200))],
  ['Git LFS pointer', () => Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
  ['holds no Unity assets', () => packageOf({}, { path: 'readme.txt' })],
])('refuses a package: %s', async (cause, make) => {
  await expect(read(make())).rejects.toThrow(cause);
});
