import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { System } from '../../prefab/effect';
import type { Destination } from '../passes/scene-passes';

export type MaterialSettings = Omit<System['material'], 'enabled'>;

/** All that one draw is shaded by. */
export interface Shading {
  readonly mesh: Mesh;
  readonly system: System;
  readonly settings: MaterialSettings;
  readonly sprite: Texture;
  readonly destination: Destination;
  /** The geometry's own texture coordinates leave 0 to 1 along X. */
  readonly repeatsAlong: boolean;
}

/** The host's half of a shader chunk. */
export interface Feature {
  /** By path under `shaders/`, with no extension. They can call the functions of `srgb` and of earlier features. */
  readonly chunks: readonly string[];
  readonly uniforms: readonly string[];
  readonly samplers?: readonly string[];
  /** The names to define. With none, the feature is compiled out and is not bound. */
  defines(shading: Shading): Record<string, boolean>;
  bind(effect: Effect, shading: Shading): void;
}
