/** What a render mode's vertex formula and a material feature's formula work with. */
import type { Texture } from '../language/shader/inputs';
import type { Fragment } from '../language/shader/stages';
import type { Bool, Float, Int } from '../language/scalars';
import type { Vec2, Vec3, Vec4 } from '../language/vectors';

/** One vertex of the geometry, for one record. */
export interface Vertex {
  readonly position: Vec3;
  /** A word of the record. */
  word(index: number): Int;
  /** The record's parts, by name. Components that one lacks are 0. */
  readonly parts: Record<string, Vec4>;
  /** It is a point of a splat, which is never cropped. */
  readonly isWhole?: boolean;
  /** How far right of the view's origin the eye is. Only a draw for two eyes has it. */
  readonly eyeOffset?: Float;
}

/** A vertex as it has been placed. */
export interface Corner {
  /** In view space. */
  point: Vec3;
  normal: Vec3;
  /** The way that its front faces, in view space. A strip that turns to the camera has none. */
  readonly front?: Vec3;
  texturePoint: Vec2;
  /** Linear. */
  color: Vec4;
  /** Of a quad, in view space: its centre and its sides. */
  readonly center?: Vec3;
  readonly across?: Vec3;
  readonly up?: Vec3;
  /** How much of a quad's bulge its normal lacks, from 0 to 1. */
  readonly flatness?: Float;
  /** For the render mode's own `surface` step. */
  readonly own?: Vec4;
}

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
  readonly hasClipPlanes: boolean;
  /** No later pass applies the scene's exposure and tone mapping, so each material does. */
  readonly processesImage: boolean;
  readonly hasLogDepth: boolean;
  /** One draw serves two eyes. The scene's depth then holds theirs side by side. */
  readonly isMultiview: boolean;
  /** For an engine whose fog comes after its image processing. `fogColor` is then in the target's own space. */
  readonly fogShare?: (viewPoint: Vec3) => Float;
  /** For an engine whose lights fall off in another way. */
  readonly lightShare?: (usual: Float, ray: LightRay) => Float;
}

/** From a point or a spot light to a pixel. */
export interface LightRay {
  /** In metres. */
  readonly span: Float;
  readonly toLight: Vec3;
  /** Of the light, in the table of `lights`. */
  row(index: number): Vec4;
}

/** One pixel of a particle, as the features pass it on. */
export interface Shading extends Fragment {
  readonly pass: Pass;
  /** These two are of the vertex stage, for `interpolate`. */
  readonly vertex: Vertex;
  readonly corner: Corner;
  /** From 0 to 1. */
  readonly screenPoint: Vec2;
  /** Only the `surface` step changes these six. A decal gives those of the surface that it lies on. */
  viewPoint: Vec3;
  /** Of unit length, in view space. */
  normal: Vec3;
  /** The geometry's own. */
  texturePoint: Vec2;
  /** Multiplies the alpha. */
  coverage: Float;
  /** Is added to what `gapAt` gives. */
  addedGap: Float;
  /** Multiplies the slopes that `sample` goes by. It is below 1 where `texturePoint` jumps between pixels. */
  slopeScale: Float;
  /** Metres to the solid scene at a point of the screen; below 0 where the scene is in front. */
  gapAt(screenPoint: Vec2): Float;

  /** It is dropped before any shading. Only the `cull` step sets it. */
  isCulled: Bool;
  /** What the flow map adds to the points of the layers that it moves. */
  flow: Vec2;
  /** Where the sprite is read. */
  spritePoint: Vec2;
  /** `spritePoint` is not the geometry's own, and so may lie beyond 0 to 1. */
  isSpriteMoved: Bool;
  /** As `sample`, unless a feature has a `read` step. */
  readonly readSprite: Fragment['sample'];
  texel: Vec4;
  /** What the texel's colour was divided by, where its alpha is its brightness. */
  brightness: Float;
  color: Vec3;
  /** The particle's own alpha, with the tint's. */
  opacity: Float;
  /** All of the alpha that is not the texel's. */
  fade: Float;
  /** The share of the colour that is matter, which is below 1 only where the colour is premultiplied. */
  body: Float;
  /** A feature has faded it out at solid surfaces, so it needs no test of depth. */
  isSoft: Bool;
  /** Fog that comes after image processing: its colour, and its share. */
  haze: Vec4;
  /** Set by `discard`. */
  isDiscarded: Bool;
  output: Vec4;
}

type Step<Values> = (values: Values, shading: Shading) => void;

/**
 * The steps run in this order, and within a step the features run in the order of their list. Where only some of a
 * draw's particles have a feature, each of its steps runs in a branch, so it must change nothing but expressions.
 */
export interface Formula<Values> {
  /** Before the render mode places the vertex. */
  vertex?(values: Values, vertex: Vertex): void;
  /** A render mode's own step. */
  place?(values: Values, vertex: Vertex): Corner;
  /** Changes the corner. */
  placed?(values: Values, vertex: Vertex, corner: Corner): void;
  /** Sets `isCulled`. */
  cull?: Step<Values>;
  /** A render mode's own step, for each pixel. */
  surface?: Step<Values>;
  /** Changes `spritePoint`. */
  coordinates?: Step<Values>;
  /** Gives `readSprite`. */
  read?(values: Values, shading: Shading, sprite: Texture, point: Vec2): Vec4;
  /** Sets `texel`. */
  sprite?: Step<Values>;
  /** Changes `texel`, before the particle's colour multiplies it. */
  texel?: Step<Values>;
  /** Sets and changes `color`, which is linear, or changes `fade`. */
  color?: Step<Values>;
  /** Likewise, once `color` is in the target's own space. */
  encoded?: Step<Values>;
  /** Sets `output`. */
  output?: Step<Values>;
}
