/** What a game can change on one instance, at any time and at almost no cost. */
import { color, defaultsOf, number, type Values } from '../fields/fields';

export const adjustmentFields = {
  tint: color([1, 1, 1, 1], { help: 'Multiplies the colour and alpha of particles, trails and lights.' }),
  scale: number(1, { min: 1e-4, max: 1e4, help: 'Multiplies places, speeds, sizes and gravity.' }),
  rate: number(1, { min: 0, max: 1000, help: 'Multiplies emission rates and bursts.' }),
  speed: number(1, { min: 0, max: 100, help: 'Multiplies the time that is fed in.' }),
};

export type Adjustments = Values<typeof adjustmentFields>;

export const unadjusted: Adjustments = defaultsOf(adjustmentFields);
