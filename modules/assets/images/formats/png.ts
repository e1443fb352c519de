/**
 * fast-png gets each pass as a plain PNG of its own. Given the whole file, it misreads interlaced images of under 8
 * bits, refuses ancillary chunks that browsers pass over, and inflates without bound.
 */
import { decode, type DecodedPng } from 'fast-png';
import { Unzlib, zlibSync } from 'fflate';
import { viewOf } from '../../bytes';
import type { Bitmap, Header } from '../bitmap';
import { pngChunks } from './png-chunks';

/** Left, top, and the steps across and down. */
const adam7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const indexed = 3;
const channelsByColorType = [1, 0, 3, 1, 2, 0, 4];

/** Stops at `length`, however much more the data would give. */
function inflate(chunks: Uint8Array[], length: number): Uint8Array {
  const piece = 16384;
  const rows = new Uint8Array(length);
  let filled = 0;
  const stream = new Unzlib((part) => {
    if (filled < length) rows.set(part.subarray(0, length - filled), filled);
    filled += part.length;
  });
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length && filled < length; at += piece) stream.push(chunk.subarray(at, at + piece));
  }
  if (filled < length) throw new Error('it is cut short');
  return rows;
}

/** With the signature and header of `original`. Checksums are left as they fall, since the decoder reads none. */
function plainPng(original: Uint8Array, width: number, height: number, rows: Uint8Array): Uint8Array {
  const data = zlibSync(rows, { level: 0 });
  const png = new Uint8Array(57 + data.length);
  const encoder = new TextEncoder();
  png.set(original.subarray(0, 28));
  viewOf(png).setUint32(16, width);
  viewOf(png).setUint32(20, height);
  viewOf(png).setUint32(33, data.length);
  png.set(encoder.encode('IDAT'), 37);
  png.set(data, 41);
  png.set(encoder.encode('IEND'), 49 + data.length);
  return png;
}

type TexelAt = (x: number, y: number) => number;

/** `alphas` is an alpha for each colour of the palette, or with no palette the one colour that is transparent. */
function texelReader(png: DecodedPng, palette: Uint8Array | undefined, alphas: Uint8Array = new Uint8Array()): TexelAt {
  const { data, width, channels, depth } = png;
  const most = 2 ** depth - 1;
  const key =
    alphas.length === 2 * channels
      ? Array.from({ length: channels }, (_, i) => viewOf(alphas).getUint16(2 * i))
      : undefined;
  const rowLength = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  const sample = (x: number, y: number, channel: number): number =>
    depth < 8
      ? (data[y * rowLength + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      : data[y * rowLength + x * channels + channel];
  if (palette) {
    return (x, y) => {
      const i = sample(x, y, 0);
      return palette[3 * i] | (palette[3 * i + 1] << 8) | (palette[3 * i + 2] << 16) | ((alphas[i] ?? 255) << 24);
    };
  }
  const byte = (x: number, y: number, channel: number): number =>
    depth < 8 ? (sample(x, y, channel) * 255) / most : sample(x, y, channel) >> (depth - 8);
  const isKeyedOut = (x: number, y: number): boolean => !!key?.every((value, i) => value === sample(x, y, i));
  return (x, y) => {
    const color =
      channels < 3 ? byte(x, y, 0) * 0x010101 : byte(x, y, 0) | (byte(x, y, 1) << 8) | (byte(x, y, 2) << 16);
    return color | ((channels % 2 === 0 ? byte(x, y, channels - 1) : isKeyedOut(x, y) ? 0 : 255) << 24);
  };
}

export function decodePng(bytes: Uint8Array, { width, height }: Header): Bitmap {
  const { IDAT = [], PLTE, tRNS } = pngChunks(bytes);
  const [depth, colorType, , , isInterlaced] = bytes.subarray(24, 29);
  const bits = depth * channelsByColorType[colorType];
  const passes = (isInterlaced ? adam7 : [[0, 0, 1, 1]])
    .map(([left, top, across, down]) => {
      const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
      return { left, top, across, down, columns, rows, length: rows * (1 + Math.ceil((columns * bits) / 8)) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const filtered = inflate(
    IDAT,
    passes.reduce((sum, { length }) => sum + length, 0),
  );
  const texels = new Uint32Array(width * height);
  let at = 0;
  for (const { left, top, across, down, columns, rows, length } of passes) {
    const pass = decode(plainPng(bytes, columns, rows, filtered.subarray(at, (at += length))));
    if (!isInterlaced && depth === 8 && pass.channels === 4) return { width, height, data: pass.data as Uint8Array };
    // A true-colour image may carry a palette too, as a mere suggestion.
    const texelAt = texelReader(pass, colorType === indexed ? PLTE![0] : undefined, tRNS?.[0]);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) texels[(top + y * down) * width + left + x * across] = texelAt(x, y);
    }
  }
  return { width, height, data: new Uint8Array(texels.buffer) };
}
