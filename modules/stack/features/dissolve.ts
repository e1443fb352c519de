import { doc } from '../../fields/editor-only';
import { choice, color, curve, group, image, number, toggle, type Values, vector } from '../../fields/fields';
import { channels, flows, isPlaced, placementFields } from '../image-placement';
import { layerCode, layerFormula, repeats } from '../layers';
import { defineFeature, hdr, linear, share } from './feature';

const fields = {
  amount: curve(0, {
    ...share,
    help: doc("Over the particle's lifetime: 0 is whole and 1 is gone. A constant 0 is off."),
  }),
  softness: number(0, { ...share, help: doc('Fades over this share of the pattern. 0 is a hard cut.') }),
  shape: choice(['noise', 'direction', 'sphere'], {
    label: doc('Pattern'),
    help: doc('Crumbling all over, a sweep across the texture, or a hole that grows from its centre.'),
  }),
  direction: vector([0, 1], {
    when: { shape: ['direction'] },
    help: doc('The way that the sweep crosses the texture.'),
  }),
  invert: toggle(false, { when: { shape: ['sphere'] }, help: doc('Goes from the outside in, and the centre last.') }),
  noiseStrength: number(0.3, {
    ...share,
    when: { shape: ['direction', 'sphere'] },
    help: doc('0 cuts cleanly along the shape, and 1 is noise alone.'),
  }),
  source: choice(['noise', 'alpha', 'brightness'], {
    help: doc("What says which parts go first: a noise, or the sprite's own alpha or brightness, frame by frame."),
  }),
  noiseTexture: image({
    when: { source: ['noise'] },
    none: doc('Built-in noise'),
    help: doc('Replaces the built-in noise: dark goes first.'),
  }),
  channel: choice(channels, {
    when: { source: ['noise'] },
    help: doc('Of the noise texture. Red is stretched to fill 0 to 1.'),
  }),
  noiseScale: number(4, {
    min: 0.1,
    max: 1000,
    when: { source: ['noise'], noiseTexture: [''] },
    help: doc('Blotches across a particle.'),
  }),
  edgeWidth: number(0.06, { ...share, help: doc('Of the edge at the cut, as a share of the whole dissolve.') }),
  glowWidth: number(0.2, { ...share, help: doc('How far ahead of the cut the glow reaches.') }),
  edgeColor: color([2.4, 1.5, 0.6, 1], { ...hdr, help: doc('The colour at the cut. Alpha is how much of it shows.') }),
  glowColor: color([1.4, 0.4, 0.08, 1], { ...hdr, help: doc('Half mixed into the particle near the cut.') }),
  ...placementFields,
};

const ownWeights = { noise: undefined, alpha: [0, 0, 0, 1], brightness: [0.2126, 0.7152, 0.0722, 0] };

/** Each runs from 0 to 1 over the texture; a sphere, over the circle inside it. */
function shapeTerms({ shape, direction: [x, y], invert }: Values<typeof fields>): number[] | undefined {
  if (shape === 'noise') return undefined;
  if (shape === 'sphere') return invert ? [0, 0, -2, 1] : [0, 0, 2, 0];
  const span = Math.abs(x) + Math.abs(y);
  return span > 0 ? [x / span, y / span, 0, 0.5] : [0, 1, 0, 0.5];
}

const isMoved = (settings: Parameters<typeof flows>[0] & { dissolve: Values<typeof fields> }): boolean =>
  isPlaced(settings.dissolve) || flows(settings, 'dissolve');

export const dissolve = defineFeature({
  fields: { dissolve: group(fields, { help: doc('Eats each particle away over its life, with a burning edge.') }) },
  isOn: ({ dissolve }) => dissolve.amount !== 0,
  // The seed gives each particle its own pattern.
  isSeeded: ({ dissolve }) => dissolve.source === 'noise' && !dissolve.noiseTexture,
  sampling: (settings) => ({ reading: 'noise', repeats: isMoved(settings) ? repeats : undefined }),
  formula: layerFormula('dissolve'),
  values(settings, draw) {
    const { dissolve } = settings;
    const { channelOf, placementOf } = layerCode.code;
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
  },
});
