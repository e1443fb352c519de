/** When each point of a mesh vanishes. The host and the colour, shadow and depth passes all go by it. */
import { saturate } from '../../language/math';
import type { Float } from '../../language/scalars';
import type { Vec3 } from '../../language/vectors';
import { evenedMix } from './edge';

/** A mask as fitted to one pose. Each vertex has a *reach*, a vector whose length gives its shape. */
export interface Front {
  readonly amount: Float;
  /** shape = saturate(|reach| × shapeScale + shapeOffset) */
  readonly shapeScale: Float;
  readonly shapeOffset: Float;
  readonly noiseStrength: Float;
  /** time = saturate(mixed × timeScale + timeOffset) */
  readonly timeScale: Float;
  readonly timeOffset: Float;
}

export function vanishingTime(front: Front, reach: Float, noise: Float): Float {
  const shape = saturate(reach.mul(front.shapeScale).add(front.shapeOffset));
  return saturate(evenedMix(shape, noise, front.noiseStrength).mul(front.timeScale).add(front.timeOffset));
}

/** The axes that an image's U and V follow, as it is projected along X, Y and Z. */
export const projections = [
  [2, 1],
  [0, 2],
  [0, 1],
] as const;

/** Weights the image's red in each projection by how squarely the surface faces that axis. */
export function projectedNoise(reds: Vec3, normal: Vec3): Float {
  const squares = normal.mul(normal);
  const weights = squares.mul(squares);
  return reds.dot(weights).div(weights.x.add(weights.y).add(weights.z).max(1e-9));
}
