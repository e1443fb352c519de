/** A particle's colour and its material. */
import { limits } from '../../base/limits';
import type { Gradient, PlainGradient, Rgb } from '../../fields/values';
import { hdr } from '../../stack/features/feature';
import {
  clamp,
  curveOf,
  factorKeys,
  isRange,
  keyAt,
  type Keys,
  meanOf,
  ordered,
  rangeKeys,
  tidy,
  timesOf,
} from './keys';
import type { Settings, Source } from './source';
import type { Sprite } from './textures';

export interface Shading {
  readonly modules: Record<string, Settings>;
  readonly material: Settings;
}

const blendModes = { oneOne: 0, standard: 1, add: 2, multiply: 3, multiplyAdd: 4 };

/** With no gradient, Babylon goes from a mix of `color1` and `color2` straight to `colorDead`. */
function colorsOf(source: Source): Keys {
  const { colorGradients, color1, color2, colorDead } = source.system;
  const keys = colorGradients.map(({ gradient, color1, color2 = color1 }) => ({
    time: gradient,
    low: color1,
    high: color2,
  }));
  return (
    source.played(keys) ?? [
      { time: 0, low: color1, high: color2 },
      { time: 1, low: colorDead, high: colorDead },
    ]
  );
}

function gradientOf(keys: Keys, gain = 1): PlainGradient {
  const [minGradient, maxGradient] = (['low', 'high'] as const).map((side): Gradient => ({
    colors: keys.map((key) => ({
      time: tidy(key.time),
      color: key[side].slice(0, 3).map((part) => tidy(clamp(part / gain))) as unknown as Rgb,
    })),
    alphas: keys.map((key) => ({ time: tidy(key.time), alpha: tidy(clamp(key[side][3])) })),
  }));
  return keys.some(isRange) ? { minGradient, maxGradient } : { gradient: minGradient };
}

const withAlpha = (keys: Keys, change: (alpha: number, time: number) => number): Keys =>
  keys.map(({ time, low, high }) => ({
    time,
    low: low.with(3, change(low[3], time)),
    high: high.with(3, change(high[3], time)),
  }));

const alphaAt = (colors: Keys, time: number): number => {
  const { low, high } = keyAt(colors, time);
  return Math.max((low[3] + high[3]) / 2, 0.01);
};

/** Babylon reads its ramp backward, at where texel alpha × particle alpha lies between the two factors of the remap. */
function rampOf({ system, say }: Source, colors: Keys): Settings {
  const stops = system.rampGradients.map(({ gradient, color }) => ({
    time: 1 - gradient,
    low: color.with(3, 1),
    high: color.with(3, 1),
  }));
  const remap = ordered(
    system.colorRemapGradients.length > 0 ? factorKeys(system.colorRemapGradients) : rangeKeys(0, 1),
    say,
  );
  const edge = (side: 'low' | 'high'): Keys =>
    timesOf(remap, colors, colors).map((time) => {
      const level = [keyAt(remap, time)[side][0] / alphaAt(colors, time)];
      return { time, low: level, high: level };
    });
  say('approximated', "Its ramp lies as it does early in a particle's life, and replaces the texture's own colours.");
  const [low, high] = [edge('low'), edge('high')].map((keys) => keyAt(keys, 0.25).low[0]);
  const placed = stops.map((stop) => ({ ...stop, time: low + (high - low) * stop.time }));
  return { source: 'alpha', color: gradientOf(ordered(placed, say)) };
}

/** Babylon's alpha is where texel alpha × particle alpha lies between the two factors. A dissolve eats the same texels. */
function remappedAlpha({ system, say }: Source, colors: Keys): { colors: Keys; dissolve?: Settings } {
  const remap = ordered(factorKeys(system.alphaRemapGradients), say);
  if (remap.every(({ low, high }) => low[0] === 0 && high[0] === 1)) return { colors };
  say('approximated', "Its alpha remap is a dissolve by the texture's alpha. Half-clear texels are a little fainter.");
  const times = timesOf(remap, colors, colors).slice(0, limits.gradientKeys);
  const amounts = times.map((time) => {
    const amount = [clamp(keyAt(remap, time).low[0] / alphaAt(colors, time))];
    return { time, low: amount, high: amount };
  });
  const remapped = (alpha: number, time: number): number => {
    const { low, high } = keyAt(remap, time);
    return clamp((alpha - low[0]) / (high[0] - low[0] || 1e-6));
  };
  const clear = [0, 0, 0, 0];
  return {
    colors: withAlpha(
      times.map((time) => keyAt(colors, time)),
      remapped,
    ),
    dissolve: { amount: curveOf(amounts), source: 'alpha', softness: 0.2, edgeColor: clear, glowColor: clear },
  };
}

function blendOf({ system: { blendMode }, say }: Source, colors: Keys): string {
  if (blendMode === blendModes.oneOne || blendMode === blendModes.add) return 'additive';
  if (blendMode === blendModes.multiply) return 'multiply';
  if (blendMode === blendModes.multiplyAdd) {
    say('approximated', 'Multiply-add is additive where it is bright, and alpha where it is dark.');
    return Math.max(...[0, 1, 2].map((part) => meanOf(colors, part))) > 0.5 ? 'additive' : 'alpha';
  }
  if (blendMode !== blendModes.standard) say('approximated', `The blend mode ${blendMode} has become alpha blending.`);
  return 'alpha';
}

export function shadingOf(source: Source, sprite: Sprite | undefined): Shading {
  const { system, say } = source;
  const given = colorsOf(source);
  const hasRamp = system.useRampGradients && system.rampGradients.length > 0;
  // One-one adds the colour whatever the alpha is, and multiply reads the alpha before it is remapped.
  const ignoresAlpha = system.blendMode === blendModes.oneOne;
  const remaps = system.useRampGradients && !ignoresAlpha && system.blendMode !== blendModes.multiply;
  const { colors, dissolve } = remaps
    ? remappedAlpha(source, given)
    : { colors: ignoresAlpha ? withAlpha(given, () => 1) : given, dissolve: undefined };
  const parts = colors.flatMap(({ low, high }) => [low, high]);
  // A particle's colour ends at white, and the tint carries the rest.
  const gain = Math.min(Math.max(1, ...parts.flatMap((color) => color.slice(0, 3))), hdr.max);
  if (parts.some((color) => color.some((part, i) => part < 0 || part > (i < 3 ? gain : 1))))
    say('approximated', 'A colour below 0, or an alpha outside 0 to 1, is clipped at its key.');
  if (ignoresAlpha && hasRamp) say('approximated', "With a ramp, one-one blending is weighted by the texture's alpha.");
  return {
    modules: { colorOverLifetime: { color: gradientOf(colors, gain) } },
    material: {
      texture: sprite?.reference ?? '',
      blend: blendOf(source, colors),
      alphaSource: ignoresAlpha && sprite && !hasRamp ? 'brightness' : 'texture',
      tint: [gain, gain, gain, 1].map(tidy),
      // Babylon's particles take no fog unless a program asks, which a file cannot.
      fog: false,
      ...(hasRamp && { ramp: rampOf(source, given) }),
      ...(dissolve && { dissolve }),
    },
  };
}
