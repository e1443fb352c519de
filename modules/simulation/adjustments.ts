import { numberIn, rgba } from '../fields/schema';
import type { Rgba } from '../fields/values';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import { instanceRows } from './rows';

/** What a game can change on one instance, at any time and at almost no cost. */
export interface Adjustments {
  /** Multiplies the colour and alpha of particles, trails and lights. sRGB, from 0 to 1. */
  tint: Rgba;
  /**
   * Multiplies places, speeds, sizes, forces, noise and the range of lights, in every scaling mode. The game's own
   * force fields keep their strength. It may be 0.
   */
  scale: number;
  /**
   * Multiplies emission rates and bursts. A burst keeps at least one particle unless the rate is 0, and sub-emitters
   * follow their parents. Above 1 it raises `maxParticles` too, as far as 10,000, except in a ring buffer.
   */
  rate: number;
  /** Multiplies time. The same states come sooner or later. */
  speed: number;
}

export const unadjusted: Readonly<Adjustments> = { tint: [1, 1, 1, 1], scale: 1, rate: 1, speed: 1 };

export const adjustmentSchemas = {
  tint: rgba,
  scale: numberIn({ min: 0, max: 1e4 }),
  rate: numberIn({ min: 0, max: 1000 }),
  speed: numberIn({ min: 0, max: 100 }),
};

/** In an instance's row. `fade` multiplies the tint's alpha. */
export const shown = { speed: instanceRows.column(), tint: instanceRows.column(4), fade: instanceRows.column() };

/** Tells kernels. */
export function writeTint(row: number): void {
  const { numbers } = instanceRows;
  const { floats } = parameters;
  for (let i = 0; i < 3; i++) floats[slot.tint + i] = numbers[row + shown.tint + i];
  floats[slot.tint + 3] = numbers[row + shown.tint + 3] * numbers[row + shown.fade];
}
