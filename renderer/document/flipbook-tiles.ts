/** A flipbook's tiles travel with it, since the wrong ones would show a grid or a fragment. */
import { dequal } from 'dequal';
import { defaultsOf } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type Effect, type System } from '../../modules/format/effect';
import { isFileReference } from '../../modules/format/builtin';
import { textureSheetAnimation } from '../../modules/stack/texture-sheet-animation';
import { librarySheet, tellingTile } from './library-sheets';
import { valueAt, withValue } from './paths';

export type Sheet = System['textureSheetAnimation'];
type Crop = Pick<System['trailMaterial'], 'tiling' | 'offset'>;

const uncropped: Crop = { tiling: [1, 1], offset: [0, 0] };

/** Trails play no sheet, so they show one tile of a bundled flipbook. */
function cropOf(texture: string): Crop {
  const { columns, rows, column, row } = tellingTile(texture);
  return { tiling: [1 / columns, 1 / rows], offset: [column / columns, (rows - 1 - row) / rows] };
}

const isSameCrop = (a: Crop, b: Crop): boolean => dequal([a.tiling, a.offset], [b.tiling, b.offset]);

/** Only the crop that came with the old texture goes with it. */
function recropped(old: System['trailMaterial'], next: System['trailMaterial']): System['trailMaterial'] {
  return isSameCrop(next, cropOf(old.texture)) ? { ...next, ...uncropped } : next;
}

/**
 * Nothing tells the tiles of a user's own file, unless another system plays it. So the sheet stays as it is set, except
 * where it came with a bundled flipbook, or where there is no file to cut up.
 */
function sheetFor(texture: string, { material, textureSheetAnimation: sheet }: System, effect: Effect): Sheet {
  const off = { ...sheet, enabled: false };
  if (!isFileReference(texture)) return off;
  const player = allSystems(effect).find(
    ({ system }) => system.material.texture === texture && system.textureSheetAnimation.enabled,
  );
  const known = librarySheet(material.texture);
  const isFromLibrary = known?.numTilesX === sheet.numTilesX && known.numTilesY === sheet.numTilesY;
  return player?.system.textureSheetAnimation ?? (isFromLibrary ? off : sheet);
}

/** `withValue`, for an edit that may change the texture of a system's material or trail material. */
export function withValueAndTiles(effect: Effect, path: Path, value: unknown): Effect {
  const edited = withValue(effect, path, value);
  const depth = path.findIndex((part) => part === 'material' || part === 'trailMaterial');
  if (path[0] !== 'systems' || depth < 0) return edited;
  const [at, module] = [path.slice(0, depth), path[depth] as 'material' | 'trailMaterial'];
  const [old, next] = [effect, edited].map((each) => valueAt<System>(each, at));
  if (old[module].texture === next[module].texture) return edited;
  return module === 'material'
    ? withValue(edited, [...at, 'textureSheetAnimation'], sheetFor(next.material.texture, old, effect))
    : withValue(edited, [...at, module], recropped(old.trailMaterial, next.trailMaterial));
}

/** With Texture Sheet Animation set to suit it. */
export function withLibrarySprite(system: System, texture: string): System {
  const sheet = librarySheet(texture);
  const changes = sheet ? { ...defaultsOf(textureSheetAnimation.fields), ...sheet } : {};
  return {
    ...system,
    material: { ...system.material, texture },
    textureSheetAnimation: { ...system.textureSheetAnimation, ...changes, enabled: sheet !== undefined },
  };
}

export function withLibraryTrail(system: System, texture: string): System {
  const next = recropped(system.trailMaterial, { ...system.trailMaterial, texture });
  return { ...system, trailMaterial: { ...next, ...(librarySheet(texture) && cropOf(texture)) } };
}

/** For a system that takes a copied material. One that plays that flipbook already keeps its own timing. */
export function pastedSheet({ material, textureSheetAnimation: own }: System, texture: unknown, copied: Sheet): Sheet {
  if (!copied.enabled) return { ...own, enabled: false };
  const tilesOf = ({ enabled, numTilesX, numTilesY }: Sheet): unknown[] => [enabled, numTilesX, numTilesY];
  return material.texture === texture && dequal(tilesOf(own), tilesOf(copied)) ? own : copied;
}
