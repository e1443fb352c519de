/** Puts related sprites in the cells of a grid, and points each system at its cell as a texture sheet that stands still. */
import { decodeImage } from '../../assets/images/decode-image';
import { encodePng } from '../../assets/images/encode-png';
import { readHeader } from '../../assets/images/header';
import { defaultsOf } from '../../fields/fields';
import type { ReadBytes } from '../../assets/read-bytes';
import { allSystems, type Effect, mapSystems, type System } from '../../format/effect';
import { isFileReference } from '../../format/builtin';
import { textureSheetAnimation } from '../../stack/texture-sheet-animation';
import { Grid } from './grid';
import { relatedSprites, type SpriteFacts, type SpriteGroup } from './related-sprites';

export interface Packed {
  readonly effect: Effect;
  /** Gives the atlases too. */
  readonly readBytes: ReadBytes;
  /** The sprites of each atlas. */
  readonly atlases: readonly (readonly string[])[];
}

/** The lossy kinds would grow as a PNG. */
const losslessKinds = ['png', 'tga'];

async function factsOf(bytes: Uint8Array): Promise<SpriteFacts | undefined> {
  if (!losslessKinds.includes((await readHeader(bytes)).type)) return undefined;
  const { width, height, hasAlpha } = await decodeImage(bytes);
  return { width, height, hasAlpha };
}

/** The sheet's shader keeps inside a cell at every mip level, so a gutter would only shrink the sprites. */
async function paint({ sprites, hasAlpha }: SpriteGroup, grid: Grid, readBytes: ReadBytes): Promise<Uint8Array> {
  const { width, height } = grid;
  const data = new Uint8Array(4 * width * height);
  for (const [cell, sprite] of sprites.entries())
    grid.put(cell, (await decodeImage(await readBytes(sprite))).data, data);
  return encodePng({ width, height, data }, hasAlpha);
}

function showingCell(system: System, texture: string, { columns, rows }: Grid, cell: number): System {
  const sheet = { numTilesX: columns, numTilesY: rows, frameOverTime: (cell + 0.5) / (columns * rows) };
  return {
    ...system,
    material: { ...system.material, texture, flipbookBlending: false },
    textureSheetAnimation: { ...defaultsOf(textureSheetAnimation.fields), enabled: true, ...sheet },
  };
}

/** A sprite that cannot be read or decoded is left as it is, with those related to it. */
export async function packSprites(effect: Effect, readBytes: ReadBytes): Promise<Packed> {
  const facts = new Map<string, SpriteFacts | undefined>();
  for (const sprite of new Set(allSystems(effect).map(({ system }) => system.material.texture))) {
    if (isFileReference(sprite))
      facts.set(
        sprite,
        await readBytes(sprite)
          .then(factsOf)
          .catch(() => undefined),
      );
  }
  const images = new Map<string, Uint8Array>();
  const changed = new Map<System, System>();
  const atlases: Packed['atlases'][number][] = [];
  for (const group of relatedSprites(effect, (sprite) => facts.get(sprite))) {
    const grid = new Grid(group.sprites.length, group.side, group.side);
    const image = await paint(group, grid, readBytes).catch(() => undefined);
    if (!image) continue;
    // In a folder that no effect has.
    const name = `<atlas ${atlases.length}>/atlas.png`;
    images.set(name, image);
    atlases.push(group.sprites);
    for (const { system } of group.systems) {
      changed.set(system, showingCell(system, name, grid, group.sprites.indexOf(system.material.texture)));
    }
  }
  return {
    effect: mapSystems(effect, (system) => changed.get(system) ?? system),
    readBytes: async (reference) => images.get(reference) ?? readBytes(reference),
    atlases,
  };
}
