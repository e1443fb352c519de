/** What a material feature is: its fields, what it needs of the scene, and the values that its formula takes. */
import type { Texture } from '../../../shaders/language/shader/inputs';
import type { Clock, HostValue } from '../../../shaders/language/shader/values';
import type { Vec3 } from '../../../shaders/language/vectors';
import type { Look } from '../../../shaders/particle/looks';
import { brightest } from '../../../shaders/particle/record';
import type { Formula } from '../../../shaders/particle/shading';
import type { Reading } from '../../assets/images/reading';
import type { Lazy } from '../../base/lazy';
import { srgbToLinear } from '../../fields/color-spaces';
import type { Fields, Values } from '../../fields/fields';
import type { ExpressionValue, Rgba } from '../../fields/values';
import type { Geometry } from '../geometry';
import type { textureSheetAnimation } from '../texture-sheet-animation';
import { colorOf } from '../../fields/formula';

export const layerable = ['alpha', 'additive', 'premultiplied'] as const;
export const multiplying = ['multiply', 'doubleMultiply'] as const;
export const blends = [...layerable, ...multiplying, 'opaque', 'distortion'] as const;
export const coloured = { when: { blend: [...layerable, ...multiplying, 'opaque'] } };
export const multiplies = ({ blend }: { blend: string }): boolean => /ultiply/.test(blend);
export const share = { min: 0, max: 1 };
export const hdr = { max: 64 };

export interface Needs {
  /** It reads the scene's depth even when it is drawn in the scene. */
  readonly depth: boolean;
  readonly resolutionScale: number;
  /** It gives offsets that bend the picture, and no colour. */
  readonly distorts: boolean;
  readonly lights?: boolean;
  /** It reads the sprite at other points than the geometry's own, so the sprite is not cropped. */
  readonly movesSprite?: boolean;
  readonly repeatsX?: boolean;
  readonly repeatsY?: boolean;
}

export interface Sampling {
  /** `data` by default. */
  readonly reading?: Reading;
  /** Along X and Y. Where it does not say, the image repeats if the geometry's own points leave 0 to 1. */
  readonly repeats?: readonly (boolean | undefined)[];
}

export interface SpriteFacts {
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
}

/** What values can go by, beyond the settings. */
export interface Draw {
  /** There while particles play one. Trails never do. */
  readonly sheet?: Values<typeof textureSheetAnimation.fields>;
  /** Of the sprite's frames, if the quads are cropped. */
  readonly outlines?: Float32Array;
  readonly sprite: SpriteFacts;
  /** That of an image field, such as `dissolve.noiseTexture`, unless it is empty. */
  image(field: string): Texture | undefined;
  sizeOf(field: string): SpriteFacts;
  /** A curve field, such as `flow.strength`, or the particle's `seed`. */
  number(field: string): HostValue<Look>;
  /** A gradient field. */
  light(field: string): HostValue<Look<Vec3>>;
  /** Whether the geometry's own texture coordinates leave 0 to 1, along X and Y. */
  readonly repeats: readonly boolean[];
  /** That of a mesh particle. */
  readonly model?: Geometry;
  /** It is a quad that does not turn to the camera. */
  readonly isCard: boolean;
}

/** A field that does not apply holds its default. */
type Settings<F extends Fields> = Values<F> & {
  readonly blend: (typeof blends)[number];
  readonly flow: { readonly texture: string; readonly layers: readonly string[] };
};

/** Its images are loaded, bundled and bound with no more said, and its curves are worked out for each particle. */
export interface Feature<F extends Fields = Fields, V = unknown> {
  readonly fields: F;
  /** One that is off is left out of the shader, and its images are not loaded. Without this it is always on. */
  isOn?(settings: Settings<F>): boolean;
  needs?(settings: Settings<F>): Partial<Needs>;
  sampling?(settings: Settings<F>, field: string): Sampling;
  /** Its formula reads a random share that each particle has for itself. */
  isSeeded?(settings: Settings<F>): boolean;
  /** A long one is `lazy`, so that only the games that use it download it. */
  readonly formula?: Formula<V> | Lazy<Formula<V>>;
  /** The formula's arguments, or `undefined` to leave it out of this draw. */
  values?(settings: Settings<F>, draw: Draw): HostValue<NoInfer<V>, number | Clock> | undefined;
}

export function defineFeature<F extends Fields, V>(feature: Feature<F, V>): Feature<F, V> {
  return feature;
}

/** What a playing instance has in place of a colour's expression that reads parameters. */
export interface LiveColor extends ExpressionValue {
  channels(gain: number): Clock[];
}

export function linear(color: Rgba, gain?: number): number[];
export function linear(color: Rgba | ExpressionValue, gain?: number): (number | Clock)[];
export function linear(color: Rgba | ExpressionValue | LiveColor, gain = 1): (number | Clock)[] {
  if ('channels' in color) return color.channels(gain);
  return colorOf(color).map((level, i) => (i < 3 ? Math.min(srgbToLinear(level) * gain, brightest) : level));
}
