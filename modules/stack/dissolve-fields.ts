/** The fields of a material's dissolve. */
import { doc } from '../fields/editor-only';
import { choice, color, curve, image, number, toggle, type Values, vector } from '../fields/fields';
import { hdr, share } from './features/feature';
import { channels, flows, isPlaced, placementFields } from './image-placement';

export const fields = {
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

export type DissolveSettings = Parameters<typeof flows>[0] & { dissolve: Values<typeof fields> };

export const isMoved = (settings: DissolveSettings): boolean =>
  isPlaced(settings.dissolve) || flows(settings, 'dissolve');
