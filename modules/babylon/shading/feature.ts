import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { srgbToLinear } from '../../fields/color-spaces';
import type { Rgba } from '../../fields/values';
import type { System } from '../../format/effect';
import type { MaterialSettings } from '../../stack/material-fields';
import type { Destination } from '../passes/scene-passes';
import type { MaterialImages } from './images';

/** All that one draw is shaded by. */
export interface Shading {
  readonly mesh: Mesh;
  readonly system: System;
  readonly settings: MaterialSettings;
  readonly images: MaterialImages;
  readonly destination: Destination;
  /** How long the system has played, at the drawn moment. */
  readonly seconds: number;
  /** Whether the geometry's own texture coordinates leave 0 to 1, along X and Y. */
  readonly repeats: readonly boolean[];
}

/** The host's half of a shader chunk. */
export interface Feature {
  /** By path under `shaders/`, with no extension. They can call the functions of `srgb` and of earlier features. */
  readonly chunks: readonly string[];
  readonly uniforms: readonly string[];
  readonly samplers?: readonly string[];
  /** The names to define. If it gives none, the feature is compiled out and is not bound. */
  defines?(shading: Shading): Record<string, boolean>;
  bind?(effect: Effect, shading: Shading): void;
}

/** A half float ends at 65,504, and bloom would spread the infinity beyond. */
const brightest = 1e4;

export function bindLinear(effect: Effect, uniform: string, color: Rgba, gain = 1): void {
  const linear = (channel: number): number => Math.min(srgbToLinear(color[channel]) * gain, brightest);
  effect.setFloat4(uniform, linear(0), linear(1), linear(2), color[3]);
}

/** Materials share textures, so each says at every draw whether it repeats them along X and Y. */
export function bindImage(effect: Effect, sampler: string, texture: Texture, repeats: readonly boolean[]): void {
  [texture.wrapU, texture.wrapV] = repeats.map((wraps) =>
    wraps ? Texture.WRAP_ADDRESSMODE : Texture.CLAMP_ADDRESSMODE,
  );
  effect.setTexture(sampler, texture);
}
