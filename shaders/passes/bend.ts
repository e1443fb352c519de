import { Texture } from '../language/shader/inputs';
import type { PictureFormula } from './screen';

/** Each pixel shows the picture at an offset, given as a share of the view. */
export const bend: PictureFormula = (picture, point, { sample }) =>
  sample(picture, point.add(sample(new Texture('offsets'), point).xy));
