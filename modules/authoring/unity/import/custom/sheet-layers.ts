/**
 * Unity's Texture Sheet Animation changes the texture coordinates themselves, so a shader reads a frame of every one of
 * its textures. Kunai's layers span the particle, so they are moved to where the frame is.
 */
import { limits } from '../../../../base/limits';
import { evaluateCurve } from '../../../../fields/curves';
import type { CurveKey, MinMaxCurve } from '../../../../fields/values';
import type { System } from '../../../../format/effect';
import type { PlacementSettings } from '../../../../stack/image-placement';
import { almostOne } from '../../../../stack/texture-sheet-animation';
import { tidy } from '../../format/raw';
import type { LayeredMaterial } from './layered-material';

type Sheet = System['textureSheetAnimation'];

/** From a share of the life on, a particle shows the tile whose lower left corner is so many tiles from the sheet's. */
interface Step {
  readonly time: number;
  readonly tile: readonly number[];
}

const samples = 2048;
const fraction = (value: number): number => value - Math.floor(value);

function stepsOf(sheet: Sheet, lifetime: MinMaxCurve, random: number): Step[] {
  const { numTilesX: columns, numTilesY: rows } = sheet;
  const isOneRow = sheet.animation === 'singleRow';
  const frames = isOneRow ? columns : columns * rows;
  const firstRow =
    sheet.rowMode === 'random' ? Math.floor(random * almostOne * rows) : Math.min(sheet.rowIndex, rows - 1);
  const steps: Step[] = [];
  for (let i = 0; i < samples; i++) {
    const life = (i + 0.5) / samples;
    const progress =
      sheet.timeMode === 'fps'
        ? (life * evaluateCurve(lifetime, 0, random) * sheet.fps) / frames
        : evaluateCurve(sheet.frameOverTime, fraction(life * sheet.cycleCount), random);
    const frame = Math.floor(frames * fraction(evaluateCurve(sheet.startFrame, 0, random) + progress));
    const tile = [frame % columns, rows - 1 - (isOneRow ? firstRow : Math.floor(frame / columns))];
    if (`${tile}` !== `${steps.at(-1)?.tile}`) steps.push({ time: tidy(i / samples), tile });
  }
  return steps;
}

/** `undefined` where particles differ, or a curve cannot hold the steps. */
function sharedSteps({ textureSheetAnimation: sheet, main }: System): Step[] | undefined {
  const [steps, ...others] = [0, 0.5, 1].map((random) => stepsOf(sheet, main.startLifetime, random));
  const isShared = others.every((other) => JSON.stringify(other) === JSON.stringify(steps));
  return sheet.timeMode !== 'speed' && isShared && steps.length <= limits.curveKeys ? steps : undefined;
}

export function cutLayersIntoFrames(material: LayeredMaterial): void {
  const { system, say } = material.around;
  const sheet = system?.textureSheetAnimation;
  if (!sheet?.enabled || sheet.numTilesX * sheet.numTilesY === 1 || material.sheet) return;
  const steps = sharedSteps(system!);
  for (const name of ['mask', 'flow', 'detail', 'dissolve'] as const) {
    const layer = material.settings[name];
    if (!('noiseTexture' in layer ? layer.noiseTexture : layer.texture)) continue;
    const tiling = [tidy(layer.tiling[0] / sheet.numTilesX), tidy(layer.tiling[1] / sheet.numTilesY)] as const;
    let isInPlace = true;
    const offsetOf = (axis: 0 | 1): MinMaxCurve => {
      const own = layer.uv[axis === 0 ? 'offsetX' : 'offsetY'];
      // An image that repeats a whole number of times in each frame is the same in them all.
      const isSame = Number.isInteger(tiling[axis]) && layer.wrap !== 'clamp' && layer.wrap !== 'mirror';
      if (isSame || [sheet.numTilesX, sheet.numTilesY][axis] === 1) return own;
      if (!steps || typeof own !== 'number') return ((isInPlace = false), own);
      const keys = steps
        .filter(({ tile }, i) => tile[axis] !== steps[i - 1]?.tile[axis])
        .map(({ time, tile }): CurveKey => ({
          time,
          value: tidy(own + tile[axis] * tiling[axis]),
          outSlope: 'Infinity',
        }));
      return keys.length === 1 ? keys[0].value : { curve: keys };
    };
    const uv: PlacementSettings['uv'] = { ...layer.uv, offsetX: offsetOf(0), offsetY: offsetOf(1) };
    material.set({ [name]: { ...layer, tiling, uv } });
    say(
      'approximated',
      isInPlace
        ? `its ${name} is cut into the frames of the texture sheet, as the sprite is`
        : `its ${name} shows one frame of the texture sheet, where Unity gives it the frame of each particle`,
    );
  }
  if (material.flows('texture'))
    say('approximated', 'its flow moves the sprite by shares of a frame, where Unity goes by the whole sheet');
}
