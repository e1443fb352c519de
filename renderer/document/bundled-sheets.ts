import { parse } from 'pathe';
import { defaultsOf } from '../../modules/fields/fields';
import type { System } from '../../modules/format/effect';
import { textureSheetAnimation } from '../../modules/stack/texture-sheet-animation';

type Sheet = Partial<System['textureSheetAnimation']>;

const once = (numTilesX: number, numTilesY: number): Sheet => ({ numTilesX, numTilesY });
const variants = (columns: number, rows = columns): Sheet => ({
  ...once(columns, rows),
  frameOverTime: { min: 0, max: 0.999 },
});

const sheets: Record<string, Sheet | undefined> = {
  debris: variants(2),
  explosion: once(6, 6),
  flame: { ...once(12, 4), timeMode: 'fps', startFrame: { min: 0, max: 1 } },
  'hit-lights': variants(3, 1),
  runes: variants(4),
  smoke: once(6, 6),
  snowflakes: variants(2),
  splash: once(4, 2),
  wisps: variants(2),
};

/** How a bundled texture is played, if it has more than one frame. */
export function bundledSheet(path: string): Sheet | undefined {
  return sheets[parse(path).name];
}

/** With Texture Sheet Animation set to suit it, since the wrong tiles would show a grid or a fragment. */
export function withBundledTexture(system: System, texture: string): System {
  const sheet = bundledSheet(texture);
  const changes = sheet ? { ...defaultsOf(textureSheetAnimation.fields), ...sheet } : {};
  return {
    ...system,
    material: { ...system.material, texture },
    textureSheetAnimation: { ...system.textureSheetAnimation, ...changes, enabled: sheet !== undefined },
  };
}
