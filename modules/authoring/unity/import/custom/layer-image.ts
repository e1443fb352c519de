/** A texture of a material, as its shader reads it, and new images that are made from it. */
import type { Bitmap } from '../../../../assets/images/bitmap';
import { linearToSrgb, srgbToLinear } from '../../../../fields/color-spaces';
import type { Rgb } from '../../../../fields/values';
import type { Pixels, Textures } from '../textures';

export const channel = { red: 0, green: 1, blue: 2, alpha: 3 };

/** One channel of a new image: the channel that it is made from, and how. Both ends run from 0 to 1. */
export type Recipe = readonly [from: number, change: (value: number) => number];

const same = (value: number): number => value;
export const taken = (from: number, change = same): Recipe => [from, change];
export const filled = (value: number): Recipe => [0, () => value];

const levels = Array.from({ length: 256 }, (_, level) => level);

/** A layer plays no flipbook, so it keeps the frame in the middle of one. */
function middleFrame({ width, height, data }: Bitmap, [columns, rows]: Pixels['grid']): Bitmap {
  const [wide, high] = [Math.ceil(width / columns), Math.ceil(height / rows)];
  const frame = (columns * rows) >> 1;
  const corner =
    Math.floor(frame / columns) * Math.floor(height / rows) * width + (frame % columns) * Math.floor(width / columns);
  const cut = new Uint8Array(4 * wide * high);
  for (let y = 0; y < high; y++)
    cut.set(data.subarray(4 * (corner + y * width), 4 * (corner + y * width + wide)), 4 * y * wide);
  return { width: wide, height: high, data: cut };
}

export class LayerImage {
  constructor(
    readonly slot: string,
    readonly pixels: Pixels,
    private readonly textures: Textures,
  ) {}

  get isFlipbook(): boolean {
    return this.pixels.grid[0] * this.pixels.grid[1] > 1;
  }

  /** What the shader gets for a stored level. */
  private value(level: number, from: number): number {
    return this.pixels.isDecoded && from !== channel.alpha ? srgbToLinear(level / 255) : level / 255;
  }

  /** A value that the shader shows as a colour, in linear light. */
  light(value: number): number {
    return this.pixels.isGamma ? srgbToLinear(value) : value;
  }

  /** A sparse grid of stored levels. */
  private some(from: number): number[] {
    const { width, height, data } = this.pixels.bitmap;
    const along = (index: number, length: number): number => Math.round((index / 63) * (length - 1));
    return Array.from(
      { length: 64 * 64 },
      (_, i) => data[4 * (along(i >> 6, height) * width + along(i % 64, width)) + from],
    );
  }

  varies(from: number): boolean {
    const some = this.some(from);
    return Math.max(...some) - Math.min(...some) > 8;
  }

  meanLight(): Rgb {
    const mean = (from: number): number =>
      this.some(from).reduce((sum, level) => sum + this.light(this.value(level, from)), 0) / 64 ** 2;
    return [mean(0), mean(1), mean(2)];
  }

  private meanLevel(from: number): number {
    return this.some(from).reduce((sum, level) => sum + level) / 64 ** 2;
  }

  /** Its red and green swing about a half, each in its own way, as those of a flow or normal map do. */
  get holdsVectors(): boolean {
    const [reds, greens] = [this.some(channel.red), this.some(channel.green)];
    const swings = (from: number): boolean => Math.abs(this.meanLevel(from) - 128) < 10 && this.varies(from);
    return swings(channel.red) && swings(channel.green) && reds.some((red, i) => Math.abs(red - greens[i]) > 8);
  }

  /** By its import settings, or by the even lilac that only a normal map has. */
  get isNormalMap(): boolean {
    return this.pixels.isNormalMap || (this.holdsVectors && this.meanLevel(channel.blue) > 200);
  }

  /** As a normal map, whether it bends nothing along its border. */
  get hasFlatBorder(): boolean {
    const isOnBorder = (i: number): boolean => i < 64 || i >= 63 * 64 || i % 64 === 0 || i % 64 === 63;
    return [0, 1].every((from) => this.some(from).every((level, i) => !isOnBorder(i) || Math.abs(level - 128) < 8));
  }

  /** Along its middle row, in linear light, and then alpha. */
  colorAt(share: number): number[] {
    const { width, height, data } = this.pixels.bitmap;
    const texel = (height >> 1) * width + Math.min(Math.max(Math.floor(share * width), 0), width - 1);
    return [0, 1, 2]
      .map((from) => this.light(this.value(data[4 * texel + from], from)))
      .concat(data[4 * texel + 3] / 255);
  }

  /** The file for four recipes. It is the texture's own if they change nothing in the channels that are read. */
  private async made(recipes: readonly Recipe[], read: readonly number[], isWhole: boolean): Promise<string> {
    const tables = recipes.map(([from, change]) =>
      levels.map((level) => Math.round(255 * Math.min(Math.max(change(this.value(level, from)) || 0, 0), 1))),
    );
    const isCut = this.isFlipbook && !isWhole;
    const isSame = read.every((i) => recipes[i][0] === i && tables[i].every((made, level) => made === level));
    if (isSame && !isCut) return this.pixels.file();
    const { name, bitmap, grid, guid } = this.pixels;
    return this.textures.made(name, JSON.stringify([guid, isCut, recipes.map(([from]) => from), tables]), () => {
      const { width, height, data } = isCut ? middleFrame(bitmap, grid) : bitmap;
      return { width, height, data: data.map((_, i) => tables[i % 4][data[i - (i % 4) + recipes[i % 4][0]]]) };
    });
  }

  /** One number a texel. Its red is not to be read where `avoidsRed`, since a dissolve stretches that. */
  async asValue(recipe: Recipe, avoidsRed = false): Promise<{ texture: string; channel: number }> {
    const [from, change] = recipe;
    const isKept =
      !(avoidsRed && from === channel.red) &&
      levels.every((level) => Math.round(255 * change(this.value(level, from))) === level);
    if (isKept && !this.isFlipbook) return { texture: await this.pixels.file(), channel: from };
    const texture = await this.made([recipe, recipe, recipe, filled(1)], [0, 1, 2], false);
    return { texture, channel: avoidsRed ? channel.green : channel.red };
  }

  /** A flow or normal map, from the channels that hold its X and Y. `isStored` undoes Unity's decoding. */
  asVector(x: number, y: number, isStored = false): Promise<string> {
    const change = isStored && this.pixels.isDecoded ? linearToSrgb : same;
    return this.made([taken(x, change), taken(y, change), filled(1), filled(1)], [0, 1], false);
  }

  /** The first three recipes give linear light. */
  asColor(recipes: readonly Recipe[], isWhole = false): Promise<string> {
    const encoded = recipes.map(([from, change], i): Recipe => [
      from,
      i < 3 ? (value) => linearToSrgb(change(value)) : change,
    ]);
    return this.made(encoded, [0, 1, 2, 3], isWhole);
  }

  /** The recipes of its colours as they are. */
  get ownColors(): Recipe[] {
    return [...[0, 1, 2].map((from) => taken(from, (value) => this.light(value))), taken(channel.alpha)];
  }
}
