import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { expect, it } from 'vitest';
import { decodePixels } from '../../../modules/assets/images/decode-pixels';
import { pngOf } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const bytesOf = (file: Uint8Array) => [...new Uint8Array(decodePixels(file).texels.buffer)];

it('puts the bottom row first, and keeps the colour under zero alpha', () => {
  expect(bytesOf(pngOf(1, 2, (_, y) => (y === 0 ? [1, 2, 3, 0] : [5, 6, 7, 8])))).toEqual([5, 6, 7, 8, 1, 2, 3, 0]);
});

it.each([
  ['grey', { channels: 1, data: Uint8Array.of(9, 200) }, [9, 9, 9, 255, 200, 200, 200, 255]],
  ['grey and alpha', { channels: 2, data: Uint8Array.of(9, 1, 200, 2) }, [9, 9, 9, 1, 200, 200, 200, 2]],
  ['one bit', { channels: 1, depth: 1, data: Uint8Array.of(0x40) }, [0, 0, 0, 255, 255, 255, 255, 255]],
  [
    '16 bits',
    { channels: 3, depth: 16, data: Uint16Array.of(257, 514, 771, 65535, 0, 0) },
    [1, 2, 3, 255, 255, 0, 0, 255],
  ],
  [
    'a palette',
    {
      channels: 1,
      data: Uint8Array.of(1, 0),
      palette: [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
      ],
    },
    [5, 6, 7, 8, 1, 2, 3, 4],
  ],
])('reads a PNG of %s', (_, image, expected) => {
  expect(bytesOf(encode({ width: 2, height: 1, ...image } as any))).toEqual(expected);
});

it('reads a JPEG', () => {
  const { data } = encodeJpeg({ width: 8, height: 8, data: Array(64).fill([200, 100, 50, 255]).flat() }, 100);
  expectClose(bytesOf(data).slice(0, 4), [200, 100, 50, 255], 2);
});

it('thins a large image, and refuses a huge or damaged one', () => {
  const { width, texels } = decodePixels(pngOf(4096, 1, (x) => [x >> 4, 0, 0, 0]));
  expect([width, texels[0], texels[512], texels[1023]]).toEqual([1024, 0, 128, 255]);
  expect(() => decodePixels(pngOf(8193, 1, () => [0, 0, 0, 0]))).toThrow('8193×1 pixels, and the limit is 8192');
  expect(() => decodePixels(pngOf(9, 9, (x, y) => [x, y, 0, 0]).subarray(0, 50))).toThrow('it is damaged');
});
