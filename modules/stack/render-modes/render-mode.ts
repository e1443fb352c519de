/** What a render mode is: all that follows from the geometry that stands for a particle. */
import type { Value } from '../../../shaders/language/shader/inputs';
import type { HostValue } from '../../../shaders/language/shader/values';
import type { Float } from '../../../shaders/language/scalars';
import type { Vec3 } from '../../../shaders/language/vectors';
import type { Alignment } from '../../../shaders/particle/geometry/axes';
import type { Corner, Shading, Vertex } from '../../../shaders/particle/shading';
import type { Assets } from '../../assets/assets';
import type { Fields, Values } from '../../fields/fields';
import type { Geometry } from '../geometry';
import type { Inputs } from '../module';
import type { sharedFields } from './shared-fields';

type Shared = typeof sharedFields;

/** In the world, at the drawn moment. */
export interface DrawnParticle {
  readonly size: Vec3;
  /** Degrees. */
  readonly rotation: Vec3;
  readonly velocity: Vec3;
  /** The velocity, or if it has stopped, the last that it had. */
  readonly heading: Vec3;
  /** In [0, 1), and the same all its life. */
  random(stream: string): Float;
}

/** What goes in a particle's record, beside its place and its colour. `placementOf` reads the first three back. */
export interface Recorded {
  /** Its Z is kept only with a turn. */
  readonly size: Vec3;
  /** Degrees, clockwise. It stands in for `euler` where that only turns about Z, and makes the record shorter. */
  readonly roll?: Float;
  /** Degrees, within the axes that `alignment` picks. */
  readonly euler?: Vec3;
  /** Before that turn it lies on the ground, with its top toward +Z. */
  readonly liesFlat?: boolean;
  /** Each of up to four floats. The vertex formula finds them in `parts`. */
  readonly parts?: Readonly<Record<string, Value>>;
}

/** No vertex is further from its particle than `size` × its largest size + `speed` × its speed + `metres`. */
export interface Extent {
  readonly size: number;
  readonly speed?: number;
  readonly metres?: number;
  /** Further metres, which the emitter's scale multiplies. */
  readonly distance?: number;
}

export interface RenderMode<F extends Fields = Fields, V = unknown> {
  /** Its own, which apply in no other mode. */
  readonly fields: F;
  /** The shared fields that apply. */
  readonly uses: readonly (keyof Shared)[];
  /** Its geometry is `quad`, placed by `quadCorner`, so it can be cropped and splatted. */
  readonly isQuad?: boolean;
  /** For a quad whose sides are the particle's size: what it lies parallel to. */
  readonly plane?: 'screen' | 'ground' | 'upright';
  /** Its record reads `heading`. */
  readonly followsMotion?: boolean;
  /** `undefined` while there is nothing to draw. Give the same object for as long as it is the same. */
  geometry(settings: Values<F>, assets?: Assets): Geometry | undefined;
  extent(settings: Values<F & Shared>): Extent;
  /** For a number that calls for a longer record, and so for another kernel. */
  hasLongRecord?(settings: Values<F>): boolean;
  record(inputs: Inputs<F & Shared>, particle: DrawnParticle, isLong?: boolean): Recorded;
  vertex(values: V, vertex: Vertex): Corner;
  /** For each pixel, before the material. */
  surface?(values: V, shading: Shading): void;
  /** It is painted on the scene's depth, under all other particles. */
  isProjected?(settings: Values<F>): boolean;
  /** The vertex formula's arguments. */
  values(settings: Values<F & Shared>, alignment: Alignment): HostValue<NoInfer<V>>;
}

export function defineRenderMode<F extends Fields, V>(mode: RenderMode<F, V>): RenderMode<F, V> {
  return mode;
}
