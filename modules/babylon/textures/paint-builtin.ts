import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type BuiltinName, painters } from '../../assets/images/builtin-textures';

const side = 128;

/** Its colour is linear, and weighted by alpha. */
export function paintBuiltin(name: BuiltinName, scene: Scene): Texture {
  const coordinate = (texel: number): number => ((texel + 0.5) / side) * 2 - 1;
  const texels = new Uint8ClampedArray(side * side * 4);
  for (let i = 0; i < side * side; i++) {
    const [red, green, blue, alpha] = painters[name](coordinate(i % side), coordinate(Math.floor(i / side)));
    texels.set(
      [red, green, blue, 1].map((channel) => channel * alpha * 255),
      i * 4,
    );
  }
  const texture = RawTexture.CreateRGBATexture(
    new Uint8Array(texels.buffer),
    side,
    side,
    scene,
    true,
    false,
    Texture.TRILINEAR_SAMPLINGMODE,
  );
  texture.name = `builtin:${name}`;
  return texture;
}
