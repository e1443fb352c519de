/** Writers for the kinds of image file that ordinary encoders do not make. */
import { crc32, deflateSync } from 'node:zlib';

export type Texel = (x: number, y: number) => number[];

export const range = (length: number) => [...Array(length).keys()];
export const texelsOf = (width: number, height: number, texel: Texel) =>
  range(width * height).flatMap((i) => texel(i % width, Math.floor(i / width)));

const bigEndian = (value: number, size: number) => range(size).map((i) => (value >>> (8 * (size - 1 - i))) & 255);
export const littleEndian = (value: number, size: number) => bigEndian(value, size).reverse();
const letters = (text: string) => [...Buffer.from(text, 'latin1')];
const bitsOf = (value: number, count: number) => range(count).map((bit) => (value >> (count - 1 - bit)) & 1);
const bytesOfBits = (bits: number[], padding = 0) =>
  range(Math.ceil(bits.length / 8)).map((i) =>
    range(8).reduce((byte, k) => 2 * byte + (bits[8 * i + k] ?? padding), 0),
  );

export function exifOf(orientation: number, order: 'II' | 'MM' = 'II') {
  const write = order === 'II' ? littleEndian : bigEndian;
  const entry = (tag: number, value: number) => [write(tag, 2), write(3, 2), write(1, 4), write(value, 2), 0, 0].flat();
  return [
    letters(order),
    write(42, 2),
    write(8, 4),
    write(2, 2),
    entry(262, 2),
    entry(274, orientation),
    write(0, 4),
  ].flat();
}

/** The pass of Adam7 that holds each pixel of an 8 by 8 tile. */
const passes = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

interface PngKind {
  colorType?: number;
  depth?: number;
  interlaced?: boolean;
  chunks?: Record<string, number[]>;
  /** Zeros after the last row. */
  surplus?: number;
}

/** `samples` gives a pixel's channels, or its place in the palette. Each row is stored as its change from the last. */
export function pngFile(width: number, height: number, samples: Texel, kind: PngKind = {}) {
  const { colorType = 6, depth = 8, interlaced = false, chunks = {}, surplus = 0 } = kind;
  const rows = (interlaced ? [...'1234567'] : ['']).flatMap((pass) =>
    range(height)
      .map((y) =>
        range(width)
          .filter((x) => !pass || passes[y % 8][x % 8] === pass)
          .flatMap((x) => samples(x, y).flatMap((value) => bitsOf(value, depth))),
      )
      .filter((bits) => bits.length > 0)
      .map((bits) => bytesOfBits(bits))
      .flatMap((row, y, all) => [2, ...row.map((byte, i) => byte - (all[y - 1]?.[i] ?? 0))]),
  );
  const IHDR = [...bigEndian(width, 4), ...bigEndian(height, 4), depth, colorType, 0, 0, Number(interlaced)];
  const IDAT = [...deflateSync(Buffer.concat([Buffer.from(rows), Buffer.alloc(surplus)]))];
  const all = Object.entries({ IHDR, ...chunks, IDAT, IEND: [] }).flatMap(([name, content]) => {
    const named = [...letters(name), ...content];
    return [...bigEndian(content.length, 4), ...named, ...bigEndian(crc32(Buffer.from(named)), 4)];
  });
  return Buffer.from([...letters('\x89PNG\r\n\x1a\n'), ...all]);
}

interface JpegKind {
  progressive?: boolean;
  /** Adobe's code: 0 for RGB or CMYK, 1 for YCbCr and 2 for YCCK. */
  transform?: number;
  exif?: number[];
}

/** Of flat blocks, 8 pixels square, which a JPEG holds exactly. `samples` gives a block's channels as stored. */
export function jpegFile(
  columns: number,
  rows: number,
  samples: Texel,
  { progressive, transform, exif }: JpegKind = {},
) {
  const segment = (marker: number, content: number[]) => [255, marker, ...bigEndian(content.length + 2, 2), ...content];
  const channels = range(samples(0, 0).length);
  const bits = texelsOf(columns, rows, samples).flatMap((value, i, all) => {
    const change = value - (all[i - channels.length] ?? 128);
    const size = 32 - Math.clz32(Math.abs(change));
    return [...bitsOf(size, 4), ...bitsOf(change < 0 ? change - 1 : change, size), ...(progressive ? [] : [0])];
  });
  const size = [...bigEndian(8 * rows, 2), ...bigEndian(8 * columns, 2)];
  return Buffer.from(
    [
      [255, 0xd8],
      exif ? segment(0xe1, [...letters('Exif\0\0'), ...exif]) : [],
      transform === undefined ? [] : segment(0xee, [...letters('Adobe'), 0, 100, 0, 0, 0, 0, transform]),
      segment(0xdb, [0, ...Array(64).fill(8)]),
      segment(progressive ? 0xc2 : 0xc0, [8, ...size, channels.length, ...channels.flatMap((i) => [i + 1, 0x11, 0])]),
      segment(0xc4, [0, 0, 0, 0, 9, ...Array(12).fill(0), ...range(9)]),
      segment(0xc4, [0x10, 1, ...Array(15).fill(0), 0]),
      segment(0xda, [channels.length, ...channels.flatMap((i) => [i + 1, 0]), 0, progressive ? 0 : 63, 0]),
      bytesOfBits(bits, 1).flatMap((byte) => (byte === 255 ? [255, 0] : byte)),
      [255, 0xd9],
    ].flat(),
  );
}

/** Lossless, with every byte coded as itself. */
export function webpFile(width: number, height: number, texel: Texel, exif?: number[]) {
  const field = (value: number, count: number) => bitsOf(value, count).reverse();
  const hasAlpha = texelsOf(width, height, texel).some((value, i) => i % 4 === 3 && value < 255);
  // The twelfth length in the format's order is 8, and is the only one in use. It is given to 256 symbols.
  const code = [0, field(8, 4), field(0, 33), field(1, 3), 1, field(3, 3), field(254, 8)].flat();
  const bits = [
    [field(0x2f, 8), field(width - 1, 14), field(height - 1, 14), Number(hasAlpha), field(0, 6)].flat(),
    [code, code, code, code, 1, 0, 0, 0].flat(),
    texelsOf(width, height, (x, y) => [1, 0, 2, 3].flatMap((channel) => bitsOf(texel(x, y)[channel], 8))),
  ].flat();
  const data = range(Math.ceil(bits.length / 16) * 2).map((i) =>
    range(8).reduce((byte, k) => byte | (bits[8 * i + k] << k), 0),
  );
  const chunk = (name: string, content: number[]) => [...letters(name), ...littleEndian(content.length, 4), ...content];
  const extended = [hasAlpha ? 0x18 : 8, 0, 0, 0, ...littleEndian(width - 1, 3), ...littleEndian(height - 1, 3)];
  const chunks = exif ? [chunk('VP8X', extended), chunk('VP8L', data), chunk('EXIF', exif)] : [chunk('VP8L', data)];
  return Buffer.from(chunk('RIFF', [...letters('WEBP'), ...chunks.flat()]));
}

interface TgaKind {
  grey?: boolean;
  palette?: number[][];
  firstEntry?: number;
  alphaBits?: number;
  runs?: boolean;
  fromRight?: boolean;
  fromTop?: boolean;
}

/** `stored` gives a pixel's bytes, counted from the top left. Colours are stored blue first. */
export function tgaFile(width: number, height: number, stored: Texel, kind: TgaKind = {}) {
  const { grey, palette, firstEntry = 0, alphaBits = 0, runs, fromRight, fromTop } = kind;
  const pixels = range(height).flatMap((y) =>
    range(width).map((x) => stored(fromRight ? width - 1 - x : x, fromTop ? y : height - 1 - y)),
  );
  const pairs = range(Math.ceil(pixels.length / 2)).map((i) => pixels.slice(2 * i, 2 * i + 2));
  const packets = pairs.map(([a, b]) => (`${a}` === `${b}` ? [129, ...a] : [b ? 1 : 0, ...a, ...(b ?? [])]));
  return Buffer.from(
    [
      [2, Number(!!palette), (palette ? 1 : grey ? 3 : 2) + (runs ? 8 : 0)],
      [...littleEndian(firstEntry, 2), ...littleEndian(palette?.length ?? 0, 2), 8 * (palette?.[0].length ?? 0)],
      [0, 0, 0, 0, ...littleEndian(width, 2), ...littleEndian(height, 2), 8 * pixels[0].length],
      [alphaBits + (fromRight ? 16 : 0) + (fromTop ? 32 : 0), ...letters('id')],
      ...(palette ?? []),
      ...(runs ? packets : pixels),
    ].flat(),
  );
}
