/**
 * What sampling gives. `color` is linear, and `weightedColor` is that times alpha. `data` is the bytes as they are, and
 * `noise` has their red stretched to fill 0 to 1.
 */
export type Reading = 'color' | 'weightedColor' | 'data' | 'noise';
