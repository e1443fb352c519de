import type { Vec3, Vec4 } from '../kernel/vectors';

/** How a particle is drawn. It starts from the values at birth every frame, so nothing accumulates. */
export interface Look {
  size: Vec3;
  color: Vec4;
}
