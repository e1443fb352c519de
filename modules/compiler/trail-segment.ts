/** The record that one segment of a trail is drawn from. */
import type { System } from '../format/effect';
import { dissolves } from '../stack/material-fields';

/** Where each part of a segment's end starts, in words. The other end follows. */
export const segmentEnd = { positionAndWidth: 0, tangentAndU: 4, color: 8, words: 10 };
export const segmentWords = 2 * segmentEnd.words;

/** A segment that may dissolve goes on with the amount and the seed at each of its ends. */
export function segmentWordsOf({ material, trailMaterial }: System): number {
  return segmentWords + (dissolves(material) || (trailMaterial.enabled && dissolves(trailMaterial)) ? 4 : 0);
}
