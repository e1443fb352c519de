import { ToHalfFloat } from '@babylonjs/core/Misc/textureTools.js';
import type { Bitmap } from '../../../modules/assets/images/bitmap';
import { decodeImage } from '../../../modules/assets/images/decode-image';

function flipped({ width, height, data }: Bitmap) {
  const [rows, length] = [new Uint8ClampedArray(data.length), 4 * width];
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * length, (y + 1) * length), (height - 1 - y) * length);
  return rows;
}

/** Gives Node as much of a browser's images as the library and Babylon use to load a texture. */
export function addImageDecoding() {
  class ImageData {
    readonly height: number;
    constructor(
      readonly data: Bitmap['data'],
      readonly width: number,
    ) {
      this.height = data.length / 4 / width;
    }
    close() {}
  }
  class OffscreenCanvas {
    getContext() {
      let drawn: Bitmap;
      return { drawImage: (image: Bitmap) => (drawn = image), getImageData: () => drawn };
    }
  }
  async function createImageBitmap(source: Blob | Bitmap, { imageOrientation }: ImageBitmapOptions = {}) {
    const image = source instanceof Blob ? await decodeImage(new Uint8Array(await source.arrayBuffer())) : source;
    return new ImageData(imageOrientation === 'flipY' ? flipped(image) : image.data, image.width);
  }
  Object.assign(globalThis, { ImageData, OffscreenCanvas, createImageBitmap });
  GPUQueue.prototype.copyExternalImageToTexture = function ({ source, flipY }: any, target, size) {
    const bytes: Bitmap['data'] = flipY ? flipped(source) : source.data;
    const texels =
      target.texture.format === 'rgba16float' ? Uint16Array.from(bytes, (byte) => ToHalfFloat(byte / 255)) : bytes;
    this.writeTexture(target, texels, { bytesPerRow: texels.byteLength / source.height }, size);
    return undefined;
  };
}
