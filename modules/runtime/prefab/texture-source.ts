import { type BuiltinName, builtinSide, paint } from '../../assets/images/builtin-textures';
import type { CoverageReading } from '../../compiler/cropping/coverage';

export interface AnyTexture {
  name: string;
  dispose(): void;
}

export interface Image<Texture = AnyTexture> {
  readonly texture: Texture;
  readonly width: number;
  readonly height: number;
  /** Whether the file has an alpha channel. */
  readonly hasAlpha: boolean;
}

/** Makes an engine's textures, with mipmaps. The bottom row comes first. */
export interface TextureSource<Texture> {
  readonly longestSide: number;
  /** Nothing is drawn, so images are not decoded. */
  readonly isHeadless?: boolean;
  /** Of RGBA bytes. */
  fromTexels(texels: Uint8Array, width: number, height: number, isSrgb: boolean): Texture;
  fromBitmap(bitmap: ImageBitmap, isSrgb: boolean): Promise<Texture>;
  /** Starts finding where a texture has anything to show, so that quads can be cropped to that. */
  readCoverage(texture: Texture): CoverageReading;
}

/** Its colour is linear, and weighted by alpha. */
export function paintImage<Texture extends AnyTexture>(
  name: BuiltinName,
  source: TextureSource<Texture>,
): Image<Texture> {
  const texels = paint(name, ([red, green, blue, alpha]) => [red * alpha, green * alpha, blue * alpha, alpha]);
  const texture = source.fromTexels(texels, builtinSide, builtinSide, false);
  texture.name = `builtin:${name}`;
  return { texture, width: builtinSide, height: builtinSide, hasAlpha: true };
}
