/** The twin of `shaders/dissolve/surface.fragment.*`: when each point of a surface vanishes. */
import { saturate } from './noise';

/** A mask as fitted to one pose. Each vertex has a *reach*, a vector whose length gives its shape. */
export interface Front {
  readonly amount: number;
  /** shape = saturate(|reach| × shapeScale + shapeOffset) */
  readonly shapeScale: number;
  readonly shapeOffset: number;
  readonly noiseStrength: number;
  /** time = saturate(mixed × timeScale + timeOffset) */
  readonly timeScale: number;
  readonly timeOffset: number;
}

/** A mix of two even spreads crowds its middle, as a trapezium. That shape's integral spreads it evenly again. */
function evenedMix(shape: number, noise: number, strength: number): number {
  const mixed = shape + (noise - shape) * strength;
  const narrow = Math.min(strength, 1 - strength);
  const fromEnd = Math.min(mixed, 1 - mixed);
  const share = (fromEnd < narrow ? (fromEnd * fromEnd) / (2 * narrow) : fromEnd - narrow / 2) / (1 - narrow);
  return mixed < 0.5 ? share : 1 - share;
}

export function vanishingTime(front: Front, reach: number, noise: number): number {
  const shape = saturate(reach * front.shapeScale + front.shapeOffset);
  return saturate(evenedMix(shape, noise, front.noiseStrength) * front.timeScale + front.timeOffset);
}

/** As `dissolveBand` of `shaders/dissolve/edge.*` opens it. */
export function openedWidth(amount: number, width: number): number {
  return Math.min(width, 4 * amount);
}

/** 1 at the cut and behind it, and 0 from a width ahead. */
export function band(time: number, amount: number, width: number): number {
  const opened = openedWidth(amount, width);
  const ahead = opened > 0 ? saturate((time - amount) / opened) : 1;
  return 1 - ahead * ahead * (3 - 2 * ahead);
}
