import type { Kernel } from '../../../shaders/language/kernel';
import { spriteOutlines } from '../../compiler/cropping/sprite-outlines';
import type { Row } from '../../compiler/draw-layout';
import { type Recipe, recipeOf } from '../../compiler/draw-recipe';
import type { DrawStyle } from '../../compiler/draw-style';
import { readsTimeOrPlace } from '../../compiler/spaces';
import type { Images } from '../../stack/material-images';
import type { TextureLibrary } from '../prefab/texture-library';
import type { Image } from '../prefab/texture-source';
import type { BoundImage } from './draw';

/** They are whole quads until the sprite has been read. */
function outlinesOf(style: DrawStyle, sprite: Image, textures: TextureLibrary): Float32Array {
  const reading = textures.readCoverage(sprite);
  const outlines = spriteOutlines(style, sprite, reading.coverage);
  if (!reading.coverage) void reading.done.then(() => outlines.set(spriteOutlines(style, sprite, reading.coverage)));
  return outlines;
}

/** A style with its loaded images: all that a frame needs to know of it. Every instance that is drawn alike has the same one. */
export class Appearance {
  users = 0;
  /** There while the pool has a shader for it. */
  row: Row | undefined = undefined;
  /** The last group that it joined, the last draw that it was written for, and the number of its row there. */
  joinedAt = -1;
  writtenAt = -1;
  rowNumber = 0;
  /** For one that is drawn alone and can be splatted: the greatest capacity of its systems. */
  mostToSplat = 0;
  /** Added light looks the same in any order. */
  readonly isAdditive: boolean;
  readonly isLit: boolean;
  readonly kernel: Kernel;
  readonly readsTimeOrPlace: boolean;
  /** In the order of the style's. */
  readonly images: readonly BoundImage[];
  readonly recipe: Recipe;

  constructor(
    readonly style: DrawStyle,
    images: Images<Image>,
    textures: TextureLibrary,
  ) {
    const { sprite } = images;
    this.isAdditive = style.settings.blend === 'additive';
    this.kernel = style.record.kernel;
    this.readsTimeOrPlace = readsTimeOrPlace(this.kernel);
    this.isLit = !!style.needs.lights;
    const names = Object.keys(images);
    this.images = names.map((name) => {
      const { texture } = images[name];
      // A texture has one sampler, however many layers read it.
      const uses = names.filter((other) => images[other].texture === texture).map((other) => style.images[other]);
      const [repeatsX, repeatsY] = style.repeats.map((own, axis) => uses.some(({ repeats }) => repeats?.[axis] ?? own));
      return { texture, repeatsX, repeatsY };
    });
    this.recipe = recipeOf(style, images, style.isCropped ? outlinesOf(style, sprite, textures) : undefined);
  }
}
