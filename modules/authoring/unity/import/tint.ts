/** A material's colours become a tint and an intensity. */
import { linearToSrgb } from '../../../fields/color-spaces';
import { isRecord } from '../../../fields/schema';
import type { Say } from '../../../base/report';
import { materialFields, type MaterialSettings } from '../../../stack/material-fields';
import { fromGamma } from '../format/color-settings';
import { within } from '../format/curves';
import { numbersAt, tidy } from '../format/raw';
import type { Blend, ColorProperty } from '../format/shaders';
import type { ColorSpace } from './color-space';
import type { MaterialFile } from './material-file';

export interface TintSource {
  readonly file: MaterialFile;
  readonly tint?: ColorProperty;
  readonly emission?: ColorProperty;
  readonly blend: Blend;
  /** Of the colours that it multiplies, in linear light. Given only where a doubled tint must not glow. */
  readonly brightest?: number;
}

const usualOf = ({ isDoubled }: ColorProperty): number[] => Array<number>(4).fill(isDoubled ? 0.5 : 1);

function storedColor({ colors }: MaterialFile, property: ColorProperty | undefined, absent: number[]): number[] {
  if (!property) return absent;
  return numbersAt(colors, property.name, 'rgba', absent).map((value) => Math.min(Math.max(value, 0), 1e6) || 0);
}

/**
 * `say` is about the material, and `sayOfSystem` about its system. A Linear project decodes each property before the
 * shader doubles and adds them. In a Gamma project the screen decodes the result.
 */
export function tintOf(
  { file, tint, emission, blend, brightest }: TintSource,
  space: ColorSpace,
  say: Say,
  sayOfSystem: Say,
): Pick<MaterialSettings, 'tint' | 'intensity'> {
  if (tint && Object.keys(file.colors).length > 0 && !isRecord(file.colors[tint.name]))
    say('missing', `its ${tint.name}, so it has the shader's own. The file may be cut short`);
  const own = storedColor(file, tint, tint ? usualOf(tint) : [1, 1, 1, 1]);
  const glow = storedColor(file, file.keywords.includes('_EMISSION') ? emission : undefined, [0, 0, 0, 0]).slice(0, 3);
  if (glow.some((value) => value > 0)) say('approximated', 'its emission was added to its tint');
  const gain = tint?.isDoubled ? 2 : 1;
  const decoded = (value: number, property?: ColorProperty): number => (property?.isLinear ? value : fromGamma(value));
  const light = space.choose(
    {
      gamma: glow.map((added, i) => fromGamma(gain * own[i] + added)),
      linear: glow.map((added, i) => gain * decoded(own[i], tint) + decoded(added, emission)),
    },
    sayOfSystem,
  );

  const peak = Math.max(1, ...light);
  const [red, green, blue] = light.map((value) => tidy(linearToSrgb(value / peak)));
  const alpha = gain * own[3];
  if (alpha > 1.02 && blend !== 'additive' && blend !== 'opaque')
    say('approximated', `its tint's alpha of ${tidy(alpha)} was held at 1`);
  let intensity = tidy(peak * (blend === 'additive' ? Math.max(alpha, 1) : 1));
  // The screen clips what doubling takes past white. As HDR light that would glow, and fade from orange to pink.
  // A tint that is itself above 1 was meant to.
  const most = brightest === undefined || Math.max(...own) > 1 ? Infinity : tidy(Math.max(1 / brightest, 1));
  if (intensity > most) {
    say('approximated', `its doubled tint would glow, so its intensity of ${intensity} was held at ${most}`);
    intensity = most;
  }
  return {
    tint: [red, green, blue, tidy(Math.min(alpha, 1))],
    intensity: within(intensity, materialFields.intensity, (how) => say('approximated', `its brightness of ${how}`)),
  };
}
