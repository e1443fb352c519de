import { describe, expect, it } from 'vitest';
import { decodeImage } from '../../../modules/assets/images/decode-image';
import { folderWith } from '../../support/effect-files';
import { exifOf, jpegFile, pngFile, range, type Texel, texelsOf, tgaFile, webpFile } from '../../support/images';
import { routes, square, usePictures } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = usePictures();

/** Every image has four flat quarters, each of its own colour. */
const quarters =
  (half: number, stored: (quarter: number) => number[]): Texel =>
  (x, y) =>
    stored(Math.floor(x / half) + 2 * Math.floor(y / half));
const color = (quarter: number) => [40 + 60 * quarter, 200 - 50 * quarter, 90];
const png = (stored: (quarter: number) => number[], kind: object) =>
  pngFile(16, 16, quarters(8, stored), { colorType: 2, ...kind });
const adobeRgb = (half: number, kind = {}) =>
  jpegFile(2 * half, 2 * half, quarters(half, color), { transform: 0, ...kind });
const wideGamut = [
  0, 0, 0x7a, 0x26, 0, 0, 0x80, 0x84, 0, 1, 0x20, 0, 0, 0, 0x70, 0, 0, 0, 0x40, 0, 0, 1, 0x30, 0, 0, 0, 0x30, 0, 0, 0,
  0x10, 0,
];

const files = {
  ...Object.fromEntries(range(8).map((i) => [`turn-${i + 1}.jpg`, adobeRgb(1, { exif: exifOf(i + 1) })])),
  'progressive.jpg': jpegFile(2, 2, quarters(1, color), { progressive: true }),
  'cmyk.jpg': jpegFile(
    2,
    2,
    quarters(1, (i) => [...color(i), 200]),
    { transform: 0 },
  ),
  'large.jpg': jpegFile(130, 130, quarters(65, color)),
  'turned.png': png(color, { chunks: { eXIf: exifOf(6) } }),
  'gamma.png': png(color, { chunks: { gAMA: [0, 1, 0x86, 0xa0], cHRM: wideGamut } }),
  'gamma-alpha.png': png((i) => [...color(i), 255], {
    colorType: 6,
    chunks: { gAMA: [0, 1, 0x86, 0xa0], cHRM: wideGamut },
  }),
  'deep.png': png((i) => color(i).map((value) => 256 * value + 128), { depth: 16 }),
  'grey.png': png((i) => [i], { colorType: 0, depth: 2, interlaced: true }),
  'palette.png': png((i) => [i], {
    colorType: 3,
    depth: 4,
    interlaced: true,
    chunks: { PLTE: range(4).flatMap(color), tRNS: [255, 0] },
  }),
  'keyed.png': png(color, { chunks: { tRNS: color(2).flatMap((value) => [0, value]) } }),
  'plain.webp': webpFile(
    16,
    16,
    quarters(8, (i) => [...color(i), i ? 255 : 0]),
  ),
  'turned.webp': webpFile(
    16,
    16,
    quarters(8, (i) => [...color(i), 255]),
    exifOf(8),
  ),
  'grey.tga': tgaFile(
    16,
    16,
    quarters(8, (i) => [60 * i]),
    { grey: true, alphaBits: 8, runs: true },
  ),
  'grey-alpha.tga': tgaFile(
    16,
    16,
    quarters(8, (i) => [250 - 60 * i, i === 1 ? 0 : 255]),
    { grey: true, alphaBits: 8 },
  ),
  'png-by-content.jpg': png(color, {}),
};
const at = folderWith({ ...files, 'clear-noise.png': png((i) => [85 * i, 0, 0, 0], { colorType: 6 }) });

/** Squares 16 pixels wide, in rows of five. */
const placed = (i: number) => ({
  name: `${i}`,
  transform: { position: [1.6 * (i % 5) - 3.2, 3.2 - 1.6 * Math.floor(i / 5), 0] },
  main: { startSize: 1.6 },
});

describe.each([routes[0], routes[2]])('on $api', (route) => {
  it('draws each kind of image as the simulation and the exporters read it', async () => {
    const systems = Object.keys(files).map((texture, i) =>
      square({ ...placed(i), material: { texture, blend: 'additive', alphaSource: 'texture' } }),
    );
    const picture = await draw(systems, route, at('effect.vfx'));
    expect(picture.warnings).toEqual([]);
    for (const [i, [name, file]] of Object.entries(files).entries()) {
      const { width, height, data } = await decodeImage(file);
      const decoded = texelsOf(2, 2, (x, y) => {
        const start = 4 * ((height * (1 + 2 * y) * width) / 4 + (width * (1 + 2 * x)) / 4);
        return range(3).map((channel) => (data[start + channel] * data[start + 3]) / 255);
      });
      const drawn = texelsOf(2, 2, (x, y) => picture.at(16 * (i % 5) + 4 + 8 * x, 16 * Math.floor(i / 5) + 4 + 8 * y));
      expect(Math.max(...drawn.map((level, k) => Math.abs(level - decoded[k]))), name).toBeLessThanOrEqual(1);
    }
  });

  it("reads a noise's red under zero alpha", async () => {
    const dissolve = { amount: 0.5, noiseTexture: 'clear-noise.png', edgeWidth: 0, glowWidth: 0 };
    const picture = await draw(square({ material: { dissolve } }), route, at('effect.vfx'));
    expectClose(
      texelsOf(2, 2, (x, y) => [picture.at(35 + 10 * x, 35 + 10 * y)[0]]),
      [0, 0, 255, 255],
    );
  });
});
