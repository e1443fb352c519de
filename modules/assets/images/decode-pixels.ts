/** Decoders in plain JavaScript, so that Node and every browser get the same values. */
import { convertIndexedToRgb, decode as decodePng, type DecodedPng } from 'fast-png';
import { imageMeta } from 'image-meta';
import { decode as decodeJpeg } from 'jpeg-js';
import { limits } from '../../base/limits';
import type { Pixels } from '../assets';
import { assetLimits } from '../asset-limits';

type Raster = Pick<DecodedPng, 'width' | 'height' | 'data' | 'channels' | 'depth' | 'transparency'>;

/** Grey of under 8 bits is packed as indices are, so it can be unpacked through a palette. */
function greyPalette({ depth, transparency }: DecodedPng): number[][] {
  return Array.from({ length: 2 ** depth }, (_, level) => [
    (level * 255) / (2 ** depth - 1),
    level === transparency?.[0] ? 0 : 255,
  ]);
}

function pngRaster(bytes: Uint8Array): Raster {
  const png = decodePng(bytes);
  // A true-colour image may carry a palette too, as a mere suggestion.
  if (png.channels > 1 || (!png.palette && png.depth >= 8)) return png;
  const palette = png.palette ?? greyPalette(png);
  const data = convertIndexedToRgb({ ...png, palette });
  return { width: png.width, height: png.height, data, channels: palette[0].length, depth: 8 };
}

function jpegRaster(bytes: Uint8Array): Raster {
  return { ...decodeJpeg(bytes, { useTArray: true }), channels: 4, depth: 8 };
}

function texelAt({ data, channels, depth, transparency }: Raster, index: number): number {
  const first = index * channels;
  const byte = (channel: number): number => data[first + channel] >> (depth - 8);
  const color = channels < 3 ? byte(0) * 0x010101 : byte(0) | (byte(1) << 8) | (byte(2) << 16);
  const isKeyedOut = transparency?.every((value, channel) => value === data[first + channel]);
  const alpha = channels % 2 === 0 ? byte(channels - 1) : isKeyedOut ? 0 : 255;
  return color | (alpha << 24);
}

function thinned(raster: Raster, longestSide: number): Pixels {
  const [width, height] = [raster.width, raster.height].map((side) => Math.min(side, longestSide));
  const texels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = raster.height - 1 - Math.floor(((y + 0.5) * raster.height) / height);
    for (let x = 0; x < width; x++) {
      texels[y * width + x] = texelAt(raster, row * raster.width + Math.floor(((x + 0.5) * raster.width) / width));
    }
  }
  return { width, height, texels };
}

function orDamaged<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new Error('it is damaged, or is not a PNG or JPEG image', { cause });
  }
}

/** Throws the cause. The size is checked from the header, before any decoding. */
export function decodePixels(bytes: Uint8Array, longestSide: number = assetLimits.pixelsSide): Pixels {
  const { width, height, type } = orDamaged(() => imageMeta(bytes));
  if (Math.min(width, height) < 1) throw new Error('it has no pixels');
  if (Math.max(width, height) > limits.imageSide) {
    throw new Error(`it is ${width}×${height} pixels, and the limit is ${limits.imageSide} a side`);
  }
  return thinned(
    orDamaged(() => (type === 'png' ? pngRaster(bytes) : jpegRaster(bytes))),
    longestSide,
  );
}
