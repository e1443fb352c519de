/** An HDR colour is edited as a plain colour times an intensity. Alpha is never scaled. */

export function leastIntensity([r, g, b]: readonly number[]): number {
  return Math.max(1, r, g, b);
}

/** Drops the dust of arithmetic, so that scaling there and back gives the same numbers. */
export function scaled(color: readonly number[], factor: number): number[] {
  return color.map((channel, i) => (i < 3 ? Number((channel * factor).toPrecision(12)) : channel));
}
