/** The fields that Material and Trail Material share. */
import {
  applies,
  choice,
  color,
  curve,
  type Fields,
  group,
  image,
  number,
  toggle,
  type Values,
  vector,
} from '../fields/fields';

const share = { min: 0, max: 1 };
const hdr = { max: 64 };
const layerable = ['alpha', 'additive', 'premultiplied'] as const;
const coloured = { when: { blend: [...layerable, 'multiply', 'opaque'] } };
const distorting = { blend: ['distortion'] };
const rippling = { when: { ...distorting, distortionTexture: [''] } };

function onHost<F extends Fields>(fields: F): F {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, onHost: true }])) as F;
}

const dissolveFields = {
  amount: curve(0, { ...share, help: "Over the particle's lifetime: 0 is whole and 1 is gone. A constant 0 is off." }),
  ...onHost({
    shape: choice(['noise', 'direction', 'sphere'], {
      label: 'Pattern',
      help: 'Crumbling all over, a sweep across the texture, or a hole that grows from its centre.',
    }),
    direction: vector([0, 1], { when: { shape: ['direction'] }, help: 'The way that the sweep crosses the texture.' }),
    invert: toggle(false, { when: { shape: ['sphere'] }, help: 'Goes from the outside in, and the centre last.' }),
    noiseStrength: number(0.3, {
      ...share,
      when: { shape: ['direction', 'sphere'] },
      help: '0 cuts cleanly along the shape, and 1 is noise alone.',
    }),
    noiseTexture: image({
      none: 'Built-in noise',
      help: 'Its red replaces the built-in noise: dark goes first. It covers the particle once.',
    }),
    noiseScale: number(4, { min: 0.1, max: 1000, when: { noiseTexture: [''] }, help: 'Blotches across a particle.' }),
    edgeWidth: number(0.06, { ...share, help: 'Of the edge at the cut, as a share of the whole dissolve.' }),
    glowWidth: number(0.2, { ...share, help: 'How far ahead of the cut the glow reaches.' }),
    edgeColor: color([2.4, 1.5, 0.6, 1], { ...hdr, help: 'The colour at the cut. Alpha is how much of it shows.' }),
    glowColor: color([1.4, 0.4, 0.08, 1], { ...hdr, help: 'Half mixed into the particle near the cut.' }),
  }),
};

export const materialFields = {
  ...onHost({
    texture: image({
      help: 'A PNG, JPEG, WebP or TGA image. With none, a soft dot; `builtin:white` is a plain square.',
    }),
    blend: choice([...layerable, 'multiply', 'opaque', 'distortion'], {
      help: 'Alpha covers what lies behind, additive adds light, and premultiplied does both. Multiply darkens, opaque is solid, and distortion bends the picture.',
    }),
    alphaSource: choice(['auto', 'texture', 'brightness'], {
      help: 'Auto takes alpha from brightness when the image has no alpha channel, unless the blend is multiply or opaque.',
    }),
    alphaCutoff: number(0.5, { ...share, when: { blend: ['opaque'] }, help: 'Less alpha than this is cut out.' }),
    tint: color([1, 1, 1, 1], { ...hdr, help: 'Multiplies the colour and the alpha. The colour may exceed 1.' }),
    intensity: number(1, { min: 0, max: 1000, ...coloured, help: 'Multiplies the colour. Above 1 it reaches bloom.' }),
    distortionStrength: number(0.05, {
      unit: 'm',
      min: -100,
      max: 100,
      when: distorting,
      help: 'How far the picture moves at full alpha, measured at the particle.',
    }),
    distortionTexture: image({
      none: 'Ripples',
      when: distorting,
      help: 'A normal map: red bends along X and green along Y, and 128 is flat. With none, rising ripples.',
    }),
    distortionScroll: vector([0, 0], { unit: '/s', when: distorting, help: 'Moves the normal map or the ripples.' }),
    distortionScale: number(4, { min: 0.1, max: 1000, ...rippling, help: 'Ripples across a particle.' }),
    distortionSpeed: number(2, { unit: '/s', ...rippling, help: 'How fast the ripples rise and change.' }),
    tiling: vector([1, 1], { help: 'How many times the texture repeats; with a texture sheet, its frame.' }),
    offset: vector([0, 0], { help: 'Is added to the texture coordinates, after tiling.' }),
    scroll: vector([0, 0], { unit: '/s', help: 'Is added to the offset for each second that the system has played.' }),
    flipbookBlending: toggle(false, { help: 'Fades each frame of a texture sheet into the next.' }),
    softDistance: number(0, {
      unit: 'm',
      min: 0,
      when: { blend: [...layerable, 'multiply', 'distortion'] },
      help: 'Fades a particle out as it comes this near to a solid surface behind it. 0 is off.',
    }),
    cameraFade: number(0, {
      unit: 'm',
      min: 0,
      help: "Fades a particle out over this depth from the camera's near plane. 0 is off.",
    }),
    lit: toggle(false, { ...coloured, help: "Multiplies the colour by the light of the scene's lights." }),
    lightWrap: number(0.6, {
      ...share,
      when: { ...coloured.when, lit: [true] },
      help: 'How far light reaches round to the far side: 0 for something solid, 1 for thin smoke.',
    }),
    fog: toggle(true, { ...coloured, help: "Takes the scene's fog, if it has any." }),
    resolutionScale: number(1, {
      min: 1e-6,
      max: 1,
      presets: { Full: 1, '1/2': 1 / 2, '1/4': 1 / 4, '1/8': 1 / 8 },
      when: { blend: layerable },
      help: 'Below 1, draws into a smaller picture first. Large, soft particles look the same and cost far less.',
    }),
  }),
  dissolve: group(dissolveFields, { help: 'Eats each particle away over its life, with a burning edge.' }),
};

export type MaterialSettings = Values<typeof materialFields>;

export function dissolves({ dissolve }: MaterialSettings): boolean {
  return dissolve.amount !== 0;
}

/** A setting that the blend mode has no use for counts as its default. */
export function inUse<Name extends keyof MaterialSettings>(
  settings: MaterialSettings,
  name: Name,
): MaterialSettings[Name] {
  const field = materialFields[name];
  return applies(field, settings) ? settings[name] : (field.default as MaterialSettings[Name]);
}

export function isMoved({ tiling, offset, scroll }: MaterialSettings, axis: number): boolean {
  return tiling[axis] !== 1 || offset[axis] !== 0 || scroll[axis] !== 0;
}
