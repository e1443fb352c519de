import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type BuiltinName, builtinSide, paint } from '../../assets/images/builtin-textures';

/** Its colour is linear, and weighted by alpha. */
export function paintBuiltin(name: BuiltinName, scene: Scene): Texture {
  const texture = RawTexture.CreateRGBATexture(
    paint(name, ([red, green, blue, alpha]) => [red * alpha, green * alpha, blue * alpha, alpha]),
    builtinSide,
    builtinSide,
    scene,
    true,
    false,
    Texture.TRILINEAR_SAMPLINGMODE,
  );
  texture.name = `builtin:${name}`;
  return texture;
}
