/** What a render mode's vertex formula and a material feature's formula work with. */
import type { Fragment } from '../language/shader/stages';
import type { Float } from '../language/scalars';
import type { Vec2, Vec3, Vec4 } from '../language/vectors';

/** One vertex of the geometry, for one record. */
export interface Vertex {
  readonly position: Vec3;
  /** The record's parts, by name. Components that one lacks are 0. */
  readonly parts: Record<string, Vec4>;
  /** It is a point of a splat, which is never cropped. */
  readonly isWhole?: boolean;
  /** Where a quad is cropped: gives the `position` to use, from the quad's centre and sides in view space. */
  crop?(center: Vec3, across: Vec3, up: Vec3): Vec3;
}

/** A vertex as it has been placed. */
export interface Corner {
  /** In view space. */
  readonly point: Vec3;
  readonly normal: Vec3;
  /** Its far side is lit as a surface of its own. */
  readonly isSolid?: boolean;
  readonly texturePoint: Vec2;
  /** Linear. */
  readonly color: Vec4;
}

export type VertexFormula<Values> = (values: Values, vertex: Vertex) => Corner;

/**
 * Only `scene` has a depth buffer; elsewhere the shader must hide what lies behind the scene's depth. The rest start at
 * zero and hold half floats: `layer` premultiplied colour, `distortion` offsets in red and green, `overdraw` a count in red.
 */
export type Destination = 'scene' | 'layer' | 'distortion' | 'overdraw';

/** What a shader depends on, beyond the effect. */
export interface Pass {
  readonly destination: Destination;
  /** The target holds sRGB, and not linear light. */
  readonly isGamma: boolean;
  readonly hasFog: boolean;
  readonly hasLights: boolean;
  readonly hasClipPlane: boolean;
}

/** One pixel of a particle, as the features pass it on. */
export interface Shading extends Fragment {
  readonly pass: Pass;
  /** These two are of the vertex stage, for `interpolate`. */
  readonly vertex: Vertex;
  readonly corner: Corner;
  readonly viewPoint: Vec3;
  /** From 0 to 1. */
  readonly screenPoint: Vec2;
  /** The geometry's own. */
  readonly texturePoint: Vec2;
  /** Metres to the solid scene at a point of the screen; below 0 where the scene is in front. */
  gapAt(screenPoint: Vec2): Float;

  /** Where the sprite is read, and how. */
  spritePoint: Vec2;
  readSprite: Fragment['sample'];
  texel: Vec4;
  color: Vec3;
  /** The particle's own alpha, with the tint's. */
  opacity: Float;
  /** All of the alpha that is not the texel's. */
  fade: Float;
  /** The share of the colour that is matter, which is below 1 only where the colour is premultiplied. */
  body: Float;
  /** A feature has faded it out at solid surfaces, so it needs no test of depth. */
  isSoft?: boolean;
  output: Vec4;
}

type Step<Values> = (values: Values, shading: Shading) => void;

/** The steps run in this order, and within a step the features run in the order of their list. */
export interface Formula<Values> {
  /** Before the render mode places the vertex. */
  vertex?(values: Values, vertex: Vertex): void;
  /** Changes `spritePoint` or `readSprite`. */
  coordinates?: Step<Values>;
  /** Sets `texel`, and from it the first `color` and `fade`. */
  sprite?: Step<Values>;
  /** Changes `color`, which is linear, or `fade`. */
  color?: Step<Values>;
  /** Likewise, once `color` is in the target's own space. */
  encoded?: Step<Values>;
  /** Sets `output`. */
  output?: Step<Values>;
}
