import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type WebGLRenderer,
} from 'three';
import { isOpaque } from '../assets/images/bitmap';
import { memoized } from '../base/memoized';
import { coverageOf, type CoverageReading } from '../compiler/cropping/coverage';
import type { BoundImage } from '../runtime/draws/draw';
import type { TextureSource } from '../runtime/prefab/texture-source';

const wrapOf = (repeats: boolean): Texture['wrapS'] => (repeats ? RepeatWrapping : ClampToEdgeWrapping);

/** three.js sets how a texture wraps as it uploads it, so each way of wrapping an image that is in use is a texture. */
export class WrappedImage {
  name = '';
  private readonly wrappings: Texture[] = [];

  constructor(readonly first: Texture) {}

  wrapped({ repeatsX, repeatsY }: BoundImage): Texture {
    return (this.wrappings[+repeatsX + 2 * +repeatsY] ??= this.wrap(wrapOf(repeatsX), wrapOf(repeatsY)));
  }

  dispose(): void {
    for (const texture of [this.first, ...this.wrappings]) texture?.dispose();
  }

  private wrap(wrapS: Texture['wrapS'], wrapT: Texture['wrapT']): Texture {
    const texture = this.wrappings.length > 0 ? this.first.clone() : this.first;
    if (texture.wrapS === wrapS && texture.wrapT === wrapT) return texture;
    return Object.assign(texture, { wrapS, wrapT, needsUpdate: true });
  }
}

/** A canvas loses the colour of transparent texels, so a bitmap that has any stays whole. */
async function texelsOf({ image }: Texture): Promise<Uint8Array | undefined> {
  if (!(image instanceof ImageBitmap)) return (image as DataTexture['image']).data as Uint8Array;
  const read = (await import('../runtime/prefab/read-image')).pixelsOf(image);
  return isOpaque(read) ? new Uint8Array(read.data.buffer) : undefined;
}

const readCoverage = memoized(({ first }: WrappedImage) => {
  const reading: CoverageReading = {
    done: texelsOf(first).then(
      (texels) => void (reading.coverage = texels && coverageOf(texels, first.width, first.height)),
    ),
  };
  return reading;
});

export const textureSourceOf = memoized((renderer: WebGLRenderer): TextureSource<WrappedImage> => {
  const upload = (texture: Texture, isSrgb: boolean): WrappedImage => {
    const filters = {
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      magFilter: LinearFilter,
      anisotropy: 4,
    };
    Object.assign(texture, filters, {
      flipY: false,
      colorSpace: isSrgb ? SRGBColorSpace : NoColorSpace,
      needsUpdate: true,
    });
    renderer.initTexture(texture);
    return new WrappedImage(texture);
  };
  return {
    longestSide: renderer.capabilities.maxTextureSize,
    fromTexels: (texels, width, height, isSrgb) => upload(new DataTexture(texels, width, height), isSrgb),
    fromBitmap: async (bitmap, isSrgb) => upload(new Texture(bitmap), isSrgb),
    readCoverage,
  };
});
