/** A system's texture, from the file itself or from a file near it. Nothing is fetched. */
import { basename, extname } from 'pathe';
import { bytesOfUri } from '../../assets/bytes';
import type { Bitmap } from '../../assets/images/bitmap';
import { checkImage, decodeImage } from '../../assets/images/decode-image';
import { encodePng } from '../../assets/images/encode-png';
import { readHeader } from '../../assets/images/header';
import { causeOf } from '../../base/report';
import { OutputFiles, remembered } from '../output-files';
import type { BabylonSystem } from './babylon-file';
import { clamp } from './keys';
import type { Source } from './source';

/** Gives the image that a path or a URL names, if it is at hand. Rejects with the cause if not. */
export type FindImage = (link: string) => Promise<Uint8Array>;

export interface Sprite {
  readonly reference: string;
  /** The columns and rows of a sprite sheet. */
  readonly tiles?: readonly number[];
}

interface Changes {
  readonly flips: boolean;
  /** Of the part that whole cells cover. */
  readonly width: number;
  readonly height: number;
  readonly mask: readonly number[];
}

const nearestSampling = 1;
const mostTiles = 1024;
const isData = (link: string): boolean => /^data:[^,]*;base64,/i.test(link);

function linkOf({ texture, textureName }: BabylonSystem): string {
  if (!texture) return textureName ?? '';
  const { base64String, url, name } = texture;
  if (base64String) return isData(base64String) ? base64String : `data:;base64,${base64String}`;
  return [url, name].find(isData) ?? (url || name);
}

function changed({ width: stride, height: rows, data }: Bitmap, { flips, width, height, mask }: Changes): Bitmap {
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const from = 4 * stride * (flips ? rows - 1 - y : y);
    for (let i = 0; i < 4 * width; i++)
      pixels[4 * width * y + i] = clamp(Math.round(255 - mask[i % 4] * (255 - data[from + i])), 0, 255);
  }
  return { width, height, data: pixels };
}

/** How many cells lie along a side, and the pixels that they cover. A size that was rounded still covers it all. */
function cellsAlong(side: number, cell: number): [count: number, covered: number] {
  const count = clamp(Math.round(side / cell), 1, mostTiles);
  if (Math.abs(count * cell - side) <= count || cell > side) return [count, side];
  const whole = Math.min(Math.floor(side / cell), mostTiles);
  return [whole, Math.round(whole * cell)];
}

export class BabylonTextures {
  private readonly output: OutputFiles;
  private readonly images = new Map<string, Promise<Uint8Array>>();
  private readonly written = new Map<string, Promise<string>>();

  constructor(
    folder: string,
    private readonly findImage: FindImage,
  ) {
    this.output = new OutputFiles(folder);
  }

  get files(): ReadonlyMap<string, Uint8Array | string> {
    return this.output.contents;
  }

  /** None if it cannot be had, which is reported. */
  async spriteOf(source: Source): Promise<Sprite | undefined> {
    const { system, say } = source;
    const link = linkOf(system);
    const { isAnimationSheetEnabled: isSheet, spriteCellWidth, spriteCellHeight } = system;
    try {
      if (!link) throw new Error('the file names none, and so Babylon draws nothing');
      return await this.read(link, source);
    } catch (error) {
      const name = !link || isData(link) ? '' : ` "${link.slice(0, 200)}"`;
      say('missing', `Its texture${name}: ${causeOf(error).replace(/\.$/, '')}. A soft dot stands in.`);
      if (isSheet)
        say('left out', `Its sprite sheet, of ${spriteCellWidth}×${spriteCellHeight} pixel cells, with the texture.`);
      return undefined;
    }
  }

  private async read(link: string, { system, say }: Source): Promise<Sprite> {
    const bytes = await remembered(this.images, link, async () => {
      const found = isData(link) ? bytesOfUri(link) : await this.findImage(link);
      return (await checkImage(found), found);
    });
    const header = await readHeader(bytes);
    const { spriteCellWidth, spriteCellHeight, textureMask: mask, texture } = system;
    const isSheet = system.isAnimationSheetEnabled && spriteCellWidth >= 1 && spriteCellHeight >= 1;
    if (system.isAnimationSheetEnabled && !isSheet) say('left out', 'Its sprite sheet, whose cells have no size.');
    if ((texture ?? system.textureSettings)?.samplingMode === nearestSampling)
      say('approximated', 'Its texture is filtered smoothly, and not to the nearest pixel.');
    const [columns, width] = cellsAlong(header.width, isSheet ? spriteCellWidth : header.width);
    const [rows, height] = cellsAlong(header.height, isSheet ? spriteCellHeight : header.height);
    // Babylon reads a sheet from the top and a plain sprite from the bottom, so each is upright under one setting.
    const flips = (texture ?? system).invertY === isSheet;
    const changes = { flips, width, height, mask };
    const isAsItIs = !flips && width === header.width && height === header.height && mask.every((part) => part === 1);
    const file = isData(link)
      ? isData(texture?.name ?? '')
        ? ''
        : (texture?.name ?? '')
      : link.replace(/[?#].*/s, '').replaceAll('%20', ' ');
    const name = basename(file, extname(file)) || 'texture';
    const reference = await remembered(this.written, JSON.stringify(changes) + link, async () => {
      if (isAsItIs) return this.output.add(name, header.type.replace(/.* /, ''), bytes);
      const image = await decodeImage(bytes);
      return this.output.add(name, 'png', encodePng(changed(image, changes), image.hasAlpha));
    });
    return { reference, tiles: isSheet ? [columns, rows] : undefined };
  }
}
