export type Place = [number, number, number];

/** From 0 to 1, by a linear congruential generator. */
export function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** At random on a square of 40 m, which the stage's camera sees whole. */
export function scatter(count: number, seed = 1): Place[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => [40 * random() - 20, 0, 40 * random() - 20]);
}
