/** What only materials with layers need: their formulas, and the longer parts of their values. */
import { Clock, type HostValue } from '../../shaders/language/shader/values';
import type { Values as DissolveValues } from '../../shaders/particle/features/dissolve';
import type { Values as RampValues } from '../../shaders/particle/features/ramp';
import type { ImagePlacement } from '../../shaders/particle/image-placement';
import { memoized } from '../base/memoized';
import { gradientPieces } from '../fields/gradients';
import { evaluatePiecewise, keyTolerance, type Piecewise } from '../fields/piecewise';
import type { Gradient, MinMaxGradient, Rgba } from '../fields/values';
import { type DissolveSettings, isMoved } from './dissolve-fields';
import { type Draw, linear } from './features/feature';
import { channels, flows, movedAxes, type PlacementSettings } from './image-placement';
import { formulas } from '../fields/formula';

export { contactFormula as contact } from '../../shaders/particle/features/contact';
export { cullFormula as cull } from '../../shaders/particle/features/cull';
export { detailFormula as detail } from '../../shaders/particle/features/detail';
export { dissolveFormula as dissolve } from '../../shaders/particle/features/dissolve';
export { flowFormula as flow } from '../../shaders/particle/features/flow';
export { intensityFormula as intensity } from '../../shaders/particle/features/intensity';
export { maskFormula as mask } from '../../shaders/particle/features/mask';
export { rampFormula as ramp } from '../../shaders/particle/features/ramp';
export { rimFormula as rim } from '../../shaders/particle/features/rim';
export { uvFormula as uv } from '../../shaders/particle/features/uv';

/** `field` is the image's, such as `mask.texture`. With no image there, the pattern is endless and does not wrap. */
export function placementOf(
  settings: PlacementSettings,
  field: string,
  flows: boolean,
  draw: Draw,
): HostValue<ImagePlacement, number | Clock> {
  const { tiling, offset, scroll, wrap, uv } = settings;
  const look = (name: string): ReturnType<Draw['number']> => draw.number(field.replace(/\w+$/, `uv.${name}`));
  const hasImage = !!draw.image(field);
  const clamps = movedAxes(settings).map((isMoved, axis) =>
    wrap === 'auto' ? !isMoved && !draw.repeats[axis] : wrap !== 'repeat',
  );
  const { width, height } = draw.sizeOf(field);
  return {
    tiling,
    offset,
    // Whole repeats are dropped, or a 32-bit float would lose the texels after hours of scrolling.
    scrolled: scroll.map((speed) => speed && new Clock(0, speed, hasImage && wrap !== 'clamp' ? 2 : Infinity)),
    uv: {
      offsetX: look('offsetX'),
      offsetY: look('offsetY'),
      scaleX: look('scaleX'),
      scaleY: look('scaleY'),
      rotation: look('rotation'),
    },
    shifts: uv.offsetX !== 0 || uv.offsetY !== 0,
    turns: uv.scaleX !== 1 || uv.scaleY !== 1 || uv.rotation !== 0,
    flows,
    mirrors: wrap === 'mirror',
    clampsX: clamps[0],
    clampsY: clamps[1],
    texels: [width, height],
  };
}

export const channelOf = (chosen: string): number[] => channels.map((channel) => Number(channel === chosen));

const slopesAt = ({ pieces, end }: Piecewise, time: number): number[] => {
  const piece = pieces.findLast(({ start }) => start <= time);
  return pieces[0].channels.map((_, channel) => (piece && time < end ? piece.channels[channel][1] : 0));
};

/** As the ramp's formula reads it. Colour and alpha share their pieces, so that a pixel searches once. */
const tableOf = memoized((gradient: Gradient): Float32Array => {
  const { color, alpha } = gradientPieces(gradient);
  const times = [color, alpha].flatMap(({ pieces, end }) => [end, ...pieces.map(({ start }) => start)]);
  const starts = [...new Set([0, ...times])].sort((a, b) => a - b);
  return Float32Array.from(
    starts.flatMap((start) => [
      ...[start - keyTolerance, starts.length, 0, 0],
      ...[0, 1, 2].map((channel) => evaluatePiecewise(color, start, channel)),
      evaluatePiecewise(alpha, start),
      ...slopesAt(color, start),
      ...slopesAt(alpha, start),
    ]),
  );
});

const evenGradient = memoized(([r, g, b, alpha]: Rgba): Gradient => ({
  colors: [{ time: 0, color: [r, g, b] }],
  alphas: [{ time: 0, alpha }],
}));

/** One, or the two that each particle mixes. */
function rampTables(value: MinMaxGradient): Float32Array[] {
  if ('expression' in value) return [tableOf(formulas.get(value)!.gradient(16))];
  if ('min' in value) return [value.min, value.max].map((color) => tableOf(evenGradient(color)));
  if ('minGradient' in value) return [value.minGradient, value.maxGradient].map(tableOf);
  return [
    tableOf('gradient' in value ? value.gradient : 'randomColor' in value ? value.randomColor : evenGradient(value)),
  ];
}

export function rampValues(
  { color, source, multiplies }: { color: MinMaxGradient; source: string; multiplies: boolean },
  draw: Draw,
): HostValue<RampValues, number | Clock> {
  const [gradient, other] = rampTables(color);
  return {
    gradient,
    other,
    seed: draw.number('seed'),
    from: draw.number('ramp.from'),
    to: draw.number('ramp.to'),
    readsRed: source === 'red',
    readsAlpha: source === 'alpha',
    readsSeed: 'randomColor' in color,
    multiplies,
  };
}

const ownWeights = { noise: undefined, alpha: [0, 0, 0, 1], brightness: [0.2126, 0.7152, 0.0722, 0] };

/** Each runs from 0 to 1 over the texture; a sphere, over the circle inside it. */
function shapeTerms({ shape, direction: [x, y], invert }: DissolveSettings['dissolve']): number[] | undefined {
  if (shape === 'noise') return undefined;
  if (shape === 'sphere') return invert ? [0, 0, -2, 1] : [0, 0, 2, 0];
  const span = Math.abs(x) + Math.abs(y);
  return span > 0 ? [x / span, y / span, 0, 0.5] : [0, 1, 0, 0.5];
}

export function dissolveValues(settings: DissolveSettings, draw: Draw): HostValue<DissolveValues, number | Clock> {
  const { dissolve } = settings;
  const field = 'dissolve.noiseTexture';
  const image = draw.image(field);
  return {
    amount: draw.number('dissolve.amount'),
    seed: draw.number('seed'),
    softness: dissolve.softness,
    isSoft: dissolve.softness > 0,
    edgeColor: linear(dissolve.edgeColor),
    glowColor: linear(dissolve.glowColor),
    shape: shapeTerms(dissolve),
    edgeWidth: dissolve.edgeWidth,
    glowWidth: dissolve.glowWidth,
    own: ownWeights[dissolve.source],
    noise: image && { image, channel: channelOf(dissolve.channel) },
    placement: isMoved(settings) ? placementOf(dissolve, field, flows(settings, 'dissolve'), draw) : undefined,
    noiseScale: dissolve.noiseScale,
    noiseStrength: dissolve.noiseStrength,
  };
}
