import type { Float } from '../../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../../shaders/language/vectors';

export type Random = (stream: string) => Float;

/** A place on a shape, before the shape is scaled, turned and moved. */
export interface Sample {
  readonly position: Vec3;
  readonly direction: Vec3;
  /** Where it lies in the texture, as X and Y from the bottom left. */
  readonly uv: Vec3;
  readonly color?: Vec4;
}
