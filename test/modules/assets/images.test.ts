import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkImage, decodeImage } from '../../../modules/assets/images/decode-image';
import { decodePixels } from '../../../modules/assets/images/decode-pixels';
import {
  exifOf,
  jpegFile,
  littleEndian,
  pngFile,
  range,
  type Texel,
  texelsOf,
  tgaFile,
  webpFile,
} from '../../support/images';
import { libraryOf } from '../../support/models';
import { effectOf } from '../../support/simulation';

const seeded = { seed: 11, numRuns: 150 };
const side = fc.integer({ min: 1, max: 11 });
const noise =
  (salt: number, most: number) =>
  (x: number, y: number, channel = 0) =>
    (Math.imul(salt + 31 * x + 977 * y + 7919 * channel, 0x9e3779b1) >>> 9) % (most + 1);

async function expectImage(file: Uint8Array, width: number, height: number, texel: Texel, hasAlpha: boolean) {
  const image = await decodeImage(file);
  expect({ ...image, data: [...image.data] }).toEqual({
    width,
    height,
    data: texelsOf(width, height, texel),
    hasAlpha,
  });
}

describe('a PNG', () => {
  it('is read in every colour type and depth, interlaced or not, with or without a transparent colour', () => {
    const kinds = [
      ...[1, 2, 4, 8, 16].map((depth) => [0, depth]),
      ...[2, 4, 6].flatMap((type) => [
        [type, 8],
        [type, 16],
      ]),
    ];
    return fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...kinds),
        side,
        side,
        fc.boolean(),
        fc.boolean(),
        fc.nat(999),
        async ([colorType, depth], width, height, interlaced, isKeyed, salt) => {
          const most = 2 ** depth - 1;
          const samples: Texel = (x, y) =>
            range([1, 0, 3, 0, 2, 0, 4][colorType]).map((i) => noise(salt, most)(x, y, i));
          const chunks = isKeyed ? { tRNS: samples(0, 0).flatMap((value) => [value >> 8, value & 255]) } : undefined;
          const texel: Texel = (x, y) => {
            const bytes = samples(x, y).map((value) => (depth === 16 ? value >> 8 : (value * 255) / most));
            const alpha =
              colorType >= 4 ? bytes.at(-1)! : isKeyed && `${samples(x, y)}` === `${samples(0, 0)}` ? 0 : 255;
            return [...range(3).map((i) => bytes[colorType & 2 ? i : 0]), alpha];
          };
          const file = pngFile(width, height, samples, { colorType, depth, interlaced, chunks });
          await expectImage(file, width, height, texel, isKeyed || colorType >= 4);
        },
      ),
      seeded,
    );
  });

  it('is read through a palette of every depth, with alpha for some of its colours', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(1, 2, 4, 8),
        side,
        side,
        fc.boolean(),
        fc.nat(5),
        async (depth, width, height, interlaced, alphas) => {
          const entry = noise(depth, 2 ** depth - 1);
          const colorOf = (i: number) => [i, 255 - i, (7 * i) % 256];
          const chunks = { PLTE: range(2 ** depth).flatMap(colorOf), ...(alphas > 0 && { tRNS: range(alphas) }) };
          const file = pngFile(width, height, (x, y) => [entry(x, y)], { colorType: 3, depth, interlaced, chunks });
          const texel: Texel = (x, y) => [...colorOf(entry(x, y)), entry(x, y) < alphas ? entry(x, y) : 255];
          await expectImage(file, width, height, texel, alphas > 0);
        },
      ),
      seeded,
    ));

  it.each([
    ['gamma', { chunks: { gAMA: [0, 1, 0x86, 0xa0] } }],
    ['a damaged colour profile', { chunks: { iCCP: [65, 0, 0, 1, 2, 3] } }],
    ['a suggested palette', { chunks: { PLTE: [9, 9, 9] } }],
    ['damaged EXIF data', { chunks: { eXIf: exifOf(6).slice(0, 25) } }],
    ['data beyond its last row', { surplus: 1 << 20 }],
  ])('keeps its values in spite of %s', (_, kind) => {
    const texel = () => [10, 100, 200, 0];
    return expectImage(pngFile(2, 1, texel, kind), 2, 1, texel, true);
  });
});

describe('a JPEG', () => {
  it.each([
    ['grey', [90], undefined, [90, 90, 90]],
    ['YCbCr', [100, 128, 178], undefined, [170, 64, 100]],
    ['RGB', [200, 100, 50], 0, [200, 100, 50]],
    ['CMYK', [255, 128, 0, 102], 0, [102, 51, 0]],
    ['YCCK', [55, 128, 128, 102], 2, [80, 80, 80]],
  ])('is read in %s, baseline or progressive', async (_, stored, transform, color) => {
    for (const progressive of [false, true]) {
      await expectImage(
        jpegFile(2, 1, () => stored, { transform, progressive }),
        16,
        8,
        () => [...color, 255],
        false,
      );
    }
  });
});

describe('a TGA', () => {
  const layout = fc.record({ runs: fc.boolean(), fromRight: fc.boolean(), fromTop: fc.boolean() });
  const palette = range(4).map((i) => [i, 10 + i, 20 + i, 30 + i]);
  const blueOf = (i: number) => [0, 66, 132, 198][i];
  type Kind = [string, object, (i: number) => number[], (i: number) => number[], boolean];

  it.each<Kind>([
    ['24 bits', {}, (i) => [i, 2, 3], (i) => [3, 2, i, 255], false],
    ['32 bits', { alphaBits: 8 }, (i) => [1, 2, 3, i], (i) => [3, 2, 1, i], true],
    ['32 bits that declare no alpha', {}, (i) => [1, 2, 3, i + 1], (i) => [3, 2, 1, i + 1], true],
    ['32 bits padded with zeros', {}, (i) => [i, 2, 3, 0], (i) => [3, 2, i, 255], false],
    ['24 bits that declare alpha', { alphaBits: 8 }, (i) => [i, 2, 3], (i) => [3, 2, i, 255], false],
    ['16 bits', {}, (i) => littleEndian(0x7c00 + 8 * i, 2), (i) => [255, 0, blueOf(i), 255], false],
    ['16 bits with alpha', { alphaBits: 1 }, (i) => [8 * i, i ? 0 : 0x80], (i) => [0, 0, blueOf(i), i ? 0 : 255], true],
    ['grey', { grey: true }, (i) => [i], (i) => [i, i, i, 255], false],
    ['grey that declares alpha', { grey: true, alphaBits: 8 }, (i) => [i], (i) => [i, i, i, 255], false],
    ['grey and alpha', { grey: true, alphaBits: 8 }, (i) => [i, 9 + i], (i) => [i, i, i, 9 + i], true],
    ['a palette with alpha', { palette }, (i) => [i], (i) => [20 + i, 10 + i, i, 30 + i], true],
    [
      'a palette that starts at 300',
      { palette: palette.map((color) => color.slice(0, 3)), firstEntry: 300 },
      (i) => littleEndian(300 + i, 2),
      (i) => [20 + i, 10 + i, i, 255],
      false,
    ],
  ])('is read in %s, from any corner, with or without runs', (_, kind, stored, color, hasAlpha) =>
    fc.assert(
      fc.asyncProperty(side, side, layout, async (width, height, layout) => {
        const file = tgaFile(width, height, (x, y) => stored(noise(0, 3)(x >> 1, y)), { ...kind, ...layout });
        await expectImage(file, width, height, (x, y) => color(noise(0, 3)(x >> 1, y)), hasAlpha);
      }),
      { ...seeded, numRuns: 20 },
    ),
  );
});

it('reads a WebP', () => {
  const texel: Texel = (x, y) => range(4).map((channel) => noise(1, 255)(x, y, channel));
  return expectImage(webpFile(5, 3, texel), 5, 3, texel, true);
});

// As stored, the rows are "abc" and "def".
it.each([
  [1, ['abc', 'def']],
  [2, ['cba', 'fed']],
  [3, ['fed', 'cba']],
  [4, ['def', 'abc']],
  [5, ['ad', 'be', 'cf']],
  [6, ['da', 'eb', 'fc']],
  [7, ['fc', 'eb', 'da']],
  [8, ['cf', 'be', 'ad']],
])('turns an image of EXIF orientation %i upright', async (orientation, rows) => {
  const grey =
    (letters: string[], block = 1): Texel =>
    (x, y) => [...Array(3).fill(letters[Math.floor(y / block)].charCodeAt(Math.floor(x / block))), 255];
  const stored = grey(['abc', 'def']);
  const [width, height] = [rows[0].length, rows.length];
  for (const exif of [exifOf(orientation, 'II'), exifOf(orientation, 'MM')]) {
    await expectImage(pngFile(3, 2, stored, { chunks: { eXIf: exif } }), width, height, grey(rows), true);
    await expectImage(webpFile(3, 2, stored, exif), width, height, grey(rows), false);
    const jpeg = jpegFile(3, 2, (x, y) => stored(x, y).slice(0, 1), { exif });
    await expectImage(jpeg, 8 * width, 8 * height, grey(rows, 8), false);
  }
});

describe('a bad file', () => {
  const texel: Texel = (x, y) => [x, y, 3, 4];
  const samples = {
    png: pngFile(9, 9, texel, { interlaced: true }),
    jpeg: jpegFile(2, 2, (x, y) => [x, y, 3]),
    tga: tgaFile(9, 9, texel, { runs: true }),
    webp: webpFile(9, 9, texel),
  };
  const gif = Buffer.from('GIF89a\x01\0\x01\0\0\0\0', 'latin1');
  const changed = (file: Buffer, at: number, bytes: number[]) =>
    Buffer.from(file).fill(Buffer.from(bytes), at, at + bytes.length);

  it.each([
    ['it is empty', new Uint8Array()],
    ['it is a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1')],
    ['it is damaged, or is not a PNG, JPEG, WebP, TGA or KTX2 image', Buffer.from('Not found, and not an image')],
    ['SVG images are not read', Buffer.from('<svg width="4" height="4"></svg>')],
    ['it has no pixels', changed(samples.png, 16, [0, 0, 0, 0])],
    ['8193×9 pixels, and the limit is 8192', changed(samples.png, 16, [0, 0, 32, 1])],
    ['8193×9 pixels, and the limit is 8192', changed(samples.tga, 12, [1, 32])],
    ['8193×16 pixels, and the limit is 8192', changed(samples.jpeg, samples.jpeg.indexOf(0xc0) + 6, [32, 1])],
    ['8193×9 pixels, and the limit is 8192', changed(samples.webp, 21, [0, 32])],
    ...Object.values(samples).map((file): [string, Buffer] => ['it is damaged', file.subarray(0, file.length >> 1)]),
  ])('is refused with "%s"', (cause, file) => expect(checkImage(file)).rejects.toThrow(cause));

  it('is not one that only a browser decodes, until its pixels are asked for', async () => {
    await expect(checkImage(gif)).resolves.toBeUndefined();
    await expect(decodeImage(gif)).rejects.toThrow('GIF images can only be drawn; save it as a PNG');
  });

  it.each(Object.entries(samples))('gives a whole image or a plain cause when a byte of a %s changes', (_, file) =>
    fc.assert(
      fc.asyncProperty(fc.nat(file.length - 1), fc.nat(31), async (at, byte) => {
        await decodeImage(changed(file, at, [byte])).then(
          ({ width, height, data }) => expect(data.length).toBe(4 * width * height),
          ({ message }) => expect(message).toMatch(/^it (is|has) /),
        );
      }),
      { ...seeded, numRuns: 60 },
    ),
  );
});

describe("a simulation's pixels", () => {
  it('start with the bottom row, and keep the colour under zero alpha', async () => {
    const { texels } = await decodePixels(pngFile(1, 2, (_, y) => (y === 0 ? [1, 2, 3, 0] : [5, 6, 7, 8])));
    expect([...texels]).toEqual([0x08070605, 0x00030201]);
  });

  it('are thinned from a large image', async () => {
    const { width, texels } = await decodePixels(pngFile(4096, 1, (x) => [x >> 4, 0, 0, 0]));
    expect([width, texels[0], texels[512], texels[1023]]).toEqual([1024, 0, 128, 255]);
  });

  it('come from a built-in texture too', async () => {
    const library = libraryOf();
    await library.load(effectOf({ shape: { useTexture: true, texture: 'builtin:Ring' } }));
    const { width, texels } = library.pixels('builtin:Ring')!;
    const alongMiddle = (x: number) => texels[(width / 2) * width + x];
    expect([alongMiddle(64), alongMiddle(117) >>> 28]).toEqual([0x00ffffff, 15]);
  });
});
