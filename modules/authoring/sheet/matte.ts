/** From linear HDR pictures of an effect to one RGBA picture with straight alpha. */
import { linearToSrgb, srgbToLinear } from '../../fields/color-spaces';
import type { Rgb } from '../../fields/values';
import { allSystems, type Effect, type System } from '../../format/effect';
import type { SheetOptions } from './sheet-options';

/** Each is RGB from the top row, in linear light. */
export interface Exposures {
  /** The whole effect on black. */
  readonly whole: Float32Array;
  /** On black and on white without its additive systems, unless it has no others. */
  readonly covering?: { readonly onBlack: Float32Array; readonly onWhite: Float32Array };
}

const same = (value: number): number => value;
const peakOf = (color: Float64Array): number => Math.max(color[0], color[1], color[2]);

/** Light above 1 keeps its hue and goes toward white as the editor's does. The rest is left alone. */
function mapTones(color: Float64Array): void {
  const peak = peakOf(color);
  if (peak <= 1) return;
  const kept = 1 / (1 + 0.15 * (peak - 1));
  for (let c = 0; c < 3; c++) color[c] = 1 - kept + (kept * color[c]) / peak;
}

/**
 * What covers the background keeps its own colour and alpha. Added light has no alpha, so it gets the least with which
 * an engine that blends in that space shows it over black as bright as it is.
 */
export function matte(
  { whole, covering }: Exposures,
  blending: SheetOptions['blending'],
): Uint8ClampedArray<ArrayBuffer> {
  const isGamma = blending === 'gamma';
  const [encode, decode, store] = isGamma ? [linearToSrgb, srgbToLinear, same] : [same, same, linearToSrgb];
  const texels = new Uint8ClampedArray((whole.length / 3) * 4);
  const [body, light] = [new Float64Array(3), new Float64Array(3)];
  for (let from = 0, to = 0; from < whole.length; from += 3, to += 4) {
    let passed = 1;
    for (let c = from; covering && c < from + 3; c++)
      passed = Math.min(passed, covering.onWhite[c] - covering.onBlack[c]);
    const cover = 1 - Math.max(passed, 0);
    if (cover === 0 && whole[from] + whole[from + 1] + whole[from + 2] === 0) continue;

    // Taken from the picture on white, so that a multiplying particle leaves the colour that it lets through.
    for (let c = 0; c < 3; c++) body[c] = covering ? Math.max(covering.onWhite[from + c] - 1 + cover, 0) : 0;
    const most = Math.max(peakOf(body), cover, 1e-9);
    for (let c = 0; c < 3; c++) {
      const added = Math.max(whole[from + c] - (covering?.onBlack[from + c] ?? 0), 0);
      light[c] = decode(cover * encode(body[c] / most)) + body[c] * (1 - cover / most) + added;
    }
    mapTones(light);
    for (let c = 0; c < 3; c++) light[c] = encode(light[c]);
    const alpha = Math.max(cover, peakOf(light));
    texels[to + 3] = 255 * alpha;
    for (let c = 0; c < 3 && texels[to + 3] > 0; c++) texels[to + c] = 255 * store(light[c] / alpha);
  }
  return texels;
}

function onlyAddsLight({ material, trails, trailMaterial }: System): boolean {
  return (
    material.blend === 'additive' && !(trails.enabled && trailMaterial.enabled && trailMaterial.blend !== 'additive')
  );
}

/** Takes as few pictures as the effect needs. */
export async function exposuresOf(
  effect: Effect,
  expose: (background: Rgb, hidden?: readonly number[]) => Promise<Float32Array>,
): Promise<Exposures> {
  const systems = allSystems(effect);
  const additive = systems.flatMap(({ system }, i) => (onlyAddsLight(system) ? i : []));
  const whole = await expose([0, 0, 0]);
  if (additive.length === systems.length && effect.meshes.length === 0) return { whole };
  const onBlack = additive.length > 0 ? await expose([0, 0, 0], additive) : whole;
  return { whole, covering: { onBlack, onWhite: await expose([1, 1, 1], additive) } };
}
