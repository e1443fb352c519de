/** A particle's colour and its material. */
import type { Say } from '../../base/report';
import { linearToSrgb, srgbToLinear } from '../../fields/color-spaces';
import type { Gradient, PlainGradient, Rgb } from '../../fields/values';
import { hdr } from '../../stack/features/feature';
import { clamp, curveOf, factorKeys, isRange, keyAt, type Keys, ordered, rangeKeys, tidy, timesOf } from './keys';
import type { Settings, Source } from './source';
import type { Sprite } from './textures';

export interface Shading {
  readonly modules: Record<string, Settings>;
  readonly material: Settings;
}

export const blendModes = { subtract: -1, oneOne: 0, standard: 1, add: 2, multiply: 3, multiplyAdd: 4 };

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

/** The tint multiplies in linear light. */
const dimmed = (part: number, gain: number): number =>
  gain === 1 ? part : linearToSrgb(srgbToLinear(part) / srgbToLinear(gain));

function gradientOf(keys: Keys, gain = 1): PlainGradient {
  const [minGradient, maxGradient] = (['low', 'high'] as const).map((side): Gradient => ({
    colors: keys.map((key) => ({
      time: tidy(key.time),
      color: key[side].slice(0, 3).map((part) => tidy(clamp(dimmed(part, gain)))) as unknown as Rgb,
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

const softness = 0.4;

/** A quotient of two gradients bends between their keys. */
const finerTimes = (remap: Keys, colors: Keys): number[] => timesOf(remap, colors, colors);

const keysOver = (times: number[], valueAt: (time: number) => number): Keys =>
  times.map((time) => ({ time, low: [valueAt(time)], high: [valueAt(time)] }));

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
  const [from, to] = (['low', 'high'] as const).map((side) =>
    curveOf(keysOver(finerTimes(remap, colors), (time) => keyAt(remap, time)[side][0] / alphaAt(colors, time))),
  );
  if (colors.some(({ low, high }) => low[3] !== high[3]))
    say('approximated', 'Its ramp goes by the middle of its random alpha, and is the same for every particle.');
  return { source: 'alpha', color: gradientOf(ordered(stops, say)), from, to, multiplies: true };
}

/** Babylon's alpha is where texel alpha × particle alpha lies between the two factors. A dissolve eats the same texels. */
function remappedAlpha({ system, say }: Source, colors: Keys): { colors: Keys; dissolve?: Settings } {
  const remap = ordered(factorKeys(system.alphaRemapGradients), say);
  if (remap.every(({ low, high }) => low[0] === 0 && high[0] === 1)) return { colors };
  say('approximated', "Its alpha remap is a dissolve by the texture's alpha. Texels near the cut differ a little.");
  const times = finerTimes(remap, colors);
  const amounts = keysOver(times, (time) => {
    const cut = clamp(keyAt(remap, time).low[0] / alphaAt(colors, time));
    // A soft edge starts ahead of the amount, and would dim a sprite that is not cut at all.
    return Math.min((cut + softness) / (1 + softness), 3 * cut);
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
    dissolve: { amount: curveOf(amounts), source: 'alpha', softness, edgeColor: clear, glowColor: clear },
  };
}

/** Subtraction multiplies the scene by 1 − colour, which for greys is black laid on with the colour as its alpha. */
function asShadow(colors: Keys): Keys {
  const shadow = ([red, green, blue]: readonly number[]): number[] => [0, 0, 0, (red + green + blue) / 3];
  return colors.map(({ time, low, high }) => ({ time, low: shadow(low), high: shadow(high) }));
}

function blendOf(blendMode: number, say: Say): string {
  if (blendMode === blendModes.oneOne || blendMode === blendModes.add) return 'additive';
  if (blendMode === blendModes.multiply) return 'multiply';
  if (blendMode === blendModes.subtract)
    say('approximated', 'Subtraction darkens by brightness, and not colour by colour.');
  else if (blendMode !== blendModes.standard)
    say('approximated', `The blend mode ${blendMode} has become alpha blending.`);
  return 'alpha';
}

function shadingOf(source: Source, sprite: Sprite | undefined, blendMode: number): Shading {
  const { system, say } = source;
  const given = colorsOf(source);
  const hasRamp = system.useRampGradients && system.rampGradients.length > 0;
  // One-one and subtraction ignore the alpha, and multiply reads it before it is remapped.
  const subtracts = blendMode === blendModes.subtract;
  const ignoresAlpha = blendMode === blendModes.oneOne || subtracts;
  const remaps = system.useRampGradients && !ignoresAlpha && blendMode !== blendModes.multiply;
  const { colors, dissolve } = remaps
    ? remappedAlpha(source, given)
    : { colors: subtracts ? asShadow(given) : ignoresAlpha ? withAlpha(given, () => 1) : given, dissolve: undefined };
  const parts = colors.flatMap(({ low, high }) => [low, high]);
  // A particle's colour ends at white, and the tint carries the rest.
  const gain = Math.min(Math.max(1, ...parts.flatMap((color) => color.slice(0, 3))), hdr.max);
  if (parts.some((color) => color.some((part, i) => part < 0 || part > (i < 3 ? gain : 1))))
    say('approximated', 'A colour below 0, or an alpha outside 0 to 1, is clipped at its key.');
  if (gain > 1)
    say('approximated', 'A colour above white keeps its glow. Without HDR, Babylon clips it before blending.');
  if (ignoresAlpha && hasRamp) say('approximated', "With a ramp, its blending is weighted by the texture's alpha.");
  return {
    modules: { colorOverLifetime: { color: gradientOf(colors, gain) } },
    material: {
      texture: sprite?.reference ?? '',
      blend: blendOf(blendMode, say),
      alphaSource: ignoresAlpha && sprite && !hasRamp ? 'brightness' : 'texture',
      tint: [gain, gain, gain, 1].map(tidy),
      // Babylon's particles take no fog unless a program asks, which a file cannot.
      fog: false,
      ...(hasRamp && { ramp: rampOf(source, given) }),
      ...(dissolve && { dissolve }),
    },
  };
}

export const drawsTwice = ({ system }: Source): boolean => system.blendMode === blendModes.multiplyAdd;

/** Multiply-add darkens the scene with all its particles, and then adds them all. So it has a `shade` to draw first. */
export function shadingsOf(source: Source, sprite: Sprite | undefined): { own: Shading; shade?: Shading } {
  if (!drawsTwice(source)) return { own: shadingOf(source, sprite, source.system.blendMode) };
  source.say(
    'approximated',
    'Multiply-add is two systems with the same particles. Make each change in its "shade" too.',
  );
  return { own: shadingOf(source, sprite, blendModes.add), shade: shadingOf(source, sprite, blendModes.multiply) };
}
