/** Brings textures over as PNG or JPEG, with the alpha that their `.meta` asks for. */
import { basename, extname } from 'pathe';
import { type Bitmap, checkSize, isOpaque } from '../../../assets/images/bitmap';
import { decodeSourceImage } from '../../../assets/images/decode-source-image';
import { encodePng } from '../../../assets/images/encode-png';
import { readHeader } from '../../../assets/images/header';
import { linearToSrgb } from '../../../fields/color-spaces';
import { at, listAt, numberAt, type Raw, recordAt, type Reference, textAt } from '../format/raw';
import { isLfsPointer, lfsAdvice } from '../format/read-yaml';
import { defaultParticleTexture, isBuiltin } from '../format/shaders';
import { type OutputFiles, remembered } from '../../output-files';
import { causeOf, type Say } from '../../../base/report';
import type { ColorSpace } from './color-space';
import type { Project } from './project';

export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** A texture with all that tells what a shader reads from it. */
export interface Pixels {
  readonly guid: string;
  readonly name: string;
  readonly bitmap: Bitmap;
  readonly wraps: readonly Wrap[];
  /** The columns and rows of a texture array or a 3D texture. */
  readonly grid: readonly [number, number];
  readonly isNormalMap: boolean;
  /** Its colours reach the shader decoded from sRGB. */
  readonly isDecoded: boolean;
  /** Its project is in Gamma space. */
  readonly isGamma: boolean;
  /** Writes it as it is, and gives the reference. */
  file(): Promise<string>;
}

export interface Texture {
  readonly reference: string;
  readonly hasAlpha: boolean;
  /** Along U and V. */
  readonly wraps?: readonly Wrap[];
  isOnBlack(): Promise<boolean>;
}

interface Source {
  readonly name: string;
  readonly settings: Raw;
  readonly doubts: readonly string[];
  /** The file itself, where it needs no change. */
  readonly asItIs?: { bytes: Uint8Array; extension: string; hasAlpha: boolean };
  bitmap(): Promise<Bitmap>;
}

const alphaUsages = { none: 0, own: 1, grey: 2 };

/** The name that a `.meta` gives to an object within its file. */
export function nameOfId(settings: Raw, id: string): string {
  const entry = listAt(settings, 'internalIDToNameTable').find((row) =>
    Object.values(recordAt(row, 'first')).includes(id),
  );
  return textAt(entry, 'second') || textAt(settings, `fileIDToRecycleName.${id}`);
}

const isSrgb = (settings: Raw): boolean =>
  numberAt(settings, 'mipmaps.sRGBTexture', 1 - numberAt(settings, 'mipmaps.linearTexture')) !== 0;

function wrapsOf(settings: Raw): Wrap[] {
  const modes = ['repeat', 'clamp', 'mirror', 'mirror'] as const;
  const both = numberAt(settings, 'textureSettings.wrapMode');
  return ['U', 'V'].map((axis) => modes[numberAt(settings, `textureSettings.wrap${axis}`, both)] ?? 'repeat');
}

function withAlpha(bitmap: Bitmap, usage: number): Bitmap {
  const { data } = bitmap;
  for (let i = 0; usage !== alphaUsages.own && i < data.length; i += 4) {
    data[i + 3] = usage === alphaUsages.grey ? Math.round((data[i] + data[i + 1] + data[i + 2]) / 3) : 255;
  }
  return bitmap;
}

/** Whether its rim is black, as that of a picture made to be added to the scene. */
function isOnBlack({ width, height, data }: Bitmap): boolean {
  const light = (texel: number): number => Math.max(data[4 * texel], data[4 * texel + 1], data[4 * texel + 2]);
  let sum = 0;
  for (let x = 0; x < width; x++) sum += light(x) + light((height - 1) * width + x);
  for (let y = 0; y < height; y++) sum += light(y * width) + light((y + 1) * width - 1);
  return sum / (2 * (width + height)) < 24;
}

/** A PNG or JPEG is copied without being decoded, so its closing mark is looked for. Other data may follow that. */
function hasEnd(bytes: Uint8Array, type: string): boolean {
  const mark = type === 'png' ? new TextEncoder().encode('IEND') : [0xff, 0xd9];
  // A JPEG's thumbnail has a mark of its own, before the last scan starts.
  const start = type === 'png' ? 0 : bytes.findLastIndex((byte, i) => byte === 0xff && bytes[i + 1] === 0xda);
  return bytes.findLastIndex((_, at) => mark.every((byte, i) => bytes[at + i] === byte)) > start;
}

const encodedLevels = Uint8Array.from({ length: 256 }, (_, level) => Math.round(255 * linearToSrgb(level / 255)));

function inSrgb({ width, height, data }: Bitmap): Bitmap {
  return { width, height, data: data.map((level, i) => (i % 4 < 3 ? encodedLevels[level] : level)) };
}

async function spriteOf({ settings, bitmap }: Source, id: string): Promise<Bitmap> {
  const whole = await bitmap();
  if (numberAt(settings, 'spriteMode') !== 2) return whole;
  const name = nameOfId(settings, id);
  const sprite = listAt(settings, 'spriteSheet.sprites').find(
    (row) => at(row, 'internalID') === id || at(row, 'name') === name,
  );
  if (!sprite) throw new Error(`it has no sprite ${id}`);
  const [left, bottom, width, height] = ['x', 'y', 'width', 'height'].map((part) =>
    Math.round(numberAt(sprite, `rect.${part}`)),
  );
  checkSize(width, height);
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * ((whole.height - bottom - height + y) * whole.width + left);
    data.set(whole.data.subarray(start, start + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}

/** Each in the middle of a tile that fits the largest. */
function sheetOf(sprites: Bitmap[], columns: number): Bitmap {
  const [tileWidth, tileHeight] = [
    Math.max(...sprites.map(({ width }) => width)),
    Math.max(...sprites.map(({ height }) => height)),
  ];
  const [width, height] = [tileWidth * columns, (tileHeight * sprites.length) / columns];
  checkSize(width, height);
  const data = new Uint8Array(4 * width * height);
  sprites.forEach((sprite, i) => {
    const left = (i % columns) * tileWidth + ((tileWidth - sprite.width) >> 1);
    const top = Math.floor(i / columns) * tileHeight + ((tileHeight - sprite.height) >> 1);
    for (let y = 0; y < sprite.height; y++) {
      data.set(sprite.data.subarray(4 * y * sprite.width, 4 * (y + 1) * sprite.width), 4 * ((top + y) * width + left));
    }
  });
  return { width, height, data };
}

export class Textures {
  private readonly sources = new Map<string, Promise<Source>>();
  private readonly written = new Map<string, Promise<Texture>>();

  constructor(
    private readonly project: Project,
    private readonly output: OutputFiles,
    private readonly space: ColorSpace,
  ) {}

  /** `undefined`, and a note that ends with `instead`, for one that cannot be had. One that is not drawn is data. */
  async get(reference: Reference, instead: string, say: Say, isDrawn = false): Promise<Texture | undefined> {
    if (isBuiltin(reference)) {
      const name = Number(reference.fileID) === defaultParticleTexture ? 'Default-Particle' : reference.fileID;
      return void say('approximated', `Unity's built-in texture ${name} has no file. ${instead}`);
    }
    const guid = reference.guid ?? '';
    try {
      const source = await this.source(guid, say);
      const isLinear = isDrawn && this.isLinear(source, say);
      const texture = await remembered(this.written, `${guid} ${isLinear}`, async () => {
        if (isLinear) return this.write(source.name, inSrgb(await source.bitmap()));
        if (!source.asItIs) return this.write(source.name, await source.bitmap());
        const { bytes, extension, hasAlpha } = source.asItIs;
        const isDark = (): Promise<boolean> => source.bitmap().then(isOnBlack, () => false);
        return { reference: this.output.share(source.name, extension, bytes), hasAlpha, isOnBlack: isDark };
      });
      return { ...texture, wraps: wrapsOf(source.settings) };
    } catch (error) {
      return this.sayMissing(guid, error, instead, say);
    }
  }

  /** As `get`, for one whose texels are looked at or changed. */
  async pixels(reference: Reference, instead: string, say: Say): Promise<Pixels | undefined> {
    const { guid = '' } = reference;
    if (isBuiltin(reference)) return void (await this.get(reference, instead, say));
    try {
      const { name, settings, bitmap } = await this.source(guid, say);
      const decoded = await bitmap();
      const isNormalMap = numberAt(settings, 'textureType') === 1;
      const isFlipbook = [4, 8].includes(numberAt(settings, 'textureShape'));
      const tiles = (count: string, most: number): number =>
        isFlipbook ? Math.min(Math.max(Math.round(numberAt(settings, count, 1)) || 1, 1), most, 1024) : 1;
      const isGamma = !this.space.isLinear(say);
      return {
        guid,
        name,
        bitmap: decoded,
        wraps: wrapsOf(settings),
        grid: [tiles('flipbookColumns', decoded.width), tiles('flipbookRows', decoded.height)],
        isNormalMap,
        isDecoded: isSrgb(settings) && !isNormalMap && !isGamma,
        isGamma,
        file: async () => (await this.get(reference, instead, say))?.reference ?? '',
      };
    } catch (error) {
      return this.sayMissing(guid, error, instead, say);
    }
  }

  /** Writes a new image, once for each `key`. */
  async made(name: string, key: string, make: () => Bitmap): Promise<string> {
    return (await remembered(this.written, key, async () => this.write(name, make()))).reference;
  }

  private async sayMissing(guid: string, error: unknown, instead: string, say: Say): Promise<undefined> {
    say('missing', `The texture ${(await this.project.pathOf(guid)) ?? guid}: ${causeOf(error)}. ${instead}`);
  }

  /** Lays sprites out as a grid with no empty tile. */
  async sheet(sprites: Reference[], say: Say): Promise<{ texture: Texture; columns: number } | undefined> {
    let columns = Math.ceil(Math.sqrt(sprites.length));
    while (sprites.length % columns !== 0) columns++;
    try {
      // Each effect that shares the sheet is told the same about it.
      for (const { guid = '' } of sprites) this.isLinear(await this.source(guid, say), say);
      const texture = await remembered(this.written, JSON.stringify(sprites), async () => {
        const bitmaps: Bitmap[] = [];
        for (const { guid = '', fileID } of sprites) {
          const source = await this.source(guid, say);
          const sprite = await spriteOf(source, fileID);
          bitmaps.push(this.isLinear(source, say) ? inSrgb(sprite) : sprite);
        }
        return this.write((await this.source(sprites[0].guid!, say)).name, sheetOf(bitmaps, columns));
      });
      return { texture, columns };
    } catch (error) {
      return void say(
        'missing',
        `A sprite of Texture Sheet Animation: ${causeOf(error)}. The material's texture is used.`,
      );
    }
  }

  private write(name: string, bitmap: Bitmap): Texture {
    const isDark = isOnBlack(bitmap);
    const hasAlpha = !isOpaque(bitmap);
    return {
      reference: this.output.share(name, 'png', encodePng(bitmap, hasAlpha)),
      hasAlpha,
      isOnBlack: async () => isDark,
    };
  }

  private isLinear({ settings }: Source, say: Say): boolean {
    return !isSrgb(settings) && this.space.isLinear(say);
  }

  private async source(guid: string, say: Say): Promise<Source> {
    const source = await remembered(this.sources, guid, () => this.read(guid));
    const { name, settings, doubts } = source;
    for (const doubt of doubts) say('approximated', `The texture ${name}: ${doubt}.`);
    if (numberAt(settings, 'textureSettings.filterMode', 1) === 0)
      say('left out', `Point filtering of the texture ${name}.`);
    return source;
  }

  private async read(guid: string): Promise<Source> {
    const path = await this.project.find(guid);
    const bytes = await this.project.files.read(path);
    if (isLfsPointer(bytes)) throw new Error(lfsAdvice);
    const { settings, doubts } = await this.project.settingsOf(path, 'TextureImporter');
    const usage = numberAt(
      settings,
      'alphaUsage',
      numberAt(settings, 'grayScaleToAlpha') ? alphaUsages.grey : alphaUsages.own,
    );
    const extension = extname(path).slice(1).toLowerCase();
    if (!/^(png|jpe?g|tga|psd|tiff?)$/.test(extension))
      throw new Error('only PNG, JPEG, TGA, PSD and TIFF images are read');
    let decoded: Promise<Bitmap> | undefined;
    const source = {
      name: basename(path, extname(path)),
      settings,
      doubts,
      bitmap: () => (decoded ??= decodeSourceImage(bytes).then((bitmap) => withAlpha(bitmap, usage))),
    };
    if (!/^(png|jpe?g)$/.test(extension)) return source;
    const { type, hasAlpha } = await readHeader(bytes);
    if (!hasEnd(bytes, type)) throw new Error('it is cut short');
    const isRight = usage === alphaUsages.own || (usage === alphaUsages.none && !hasAlpha);
    return isRight ? { ...source, asItIs: { bytes, extension, hasAlpha } } : source;
  }
}
