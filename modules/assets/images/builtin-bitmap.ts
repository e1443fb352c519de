import { linearToSrgb } from '../../fields/color-spaces';
import type { Bitmap } from './bitmap';
import { builtinNames, builtinSide, paint } from './builtin-textures';
import { upright } from './resample';

const bottomRowFirst = 4;

/** As if it had been read from a file. Throws for a name that is none. */
export function builtinBitmap(name: string): Bitmap {
  const known = builtinNames.find((builtin) => builtin === name);
  if (!known) throw new Error(`the built-in ones are ${builtinNames.join(', ')}`);
  const data = paint(known, (color) => color.map((value, i) => (i < 3 ? linearToSrgb(value) : value)));
  return upright({ width: builtinSide, height: builtinSide, data }, bottomRowFirst);
}
