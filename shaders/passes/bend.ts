import { Texture } from '../language/shader/inputs';
import type { ScreenFormula } from './screen';

/** Each pixel shows the picture at an offset, given as a share of the view. One with none keeps its samples. */
export const bend: ScreenFormula = (point, { discard }) => {
  const offset = new Texture('offsets').sampleLevel(point, 0).xy;
  discard(offset.abs().largest().atMost(0));
  return new Texture('picture').sampleLevel(point.add(offset), 0);
};
