/** Changes to RGBA bytes, in place. */
import { linearToSrgb, srgbToLinear } from '../../fields/color-spaces';

let weighted: Uint8Array | undefined;

/** Multiplies sRGB colour by alpha in linear light. It rounds up and the shader stops at 1, so white stays white. */
export function weightByAlpha(texels: Uint8ClampedArray): void {
  const table = (weighted ??= new Uint8Array(256 * 256).map((_, i) =>
    Math.ceil(255 * linearToSrgb((srgbToLinear((i & 255) / 255) * (i >> 8)) / 255) - 1e-3),
  ));
  for (let i = 0; i < texels.length; i += 4) {
    const row = texels[i + 3] << 8;
    for (let channel = i; channel < i + 3; channel++) texels[channel] = table[row | texels[channel]];
  }
}

/** So that a dissolve has no dead zone at either end. An even red stays as it is. */
export function stretchRed(texels: Uint8ClampedArray): void {
  let [least, most] = [255, 0];
  for (let i = 0; i < texels.length; i += 4) {
    least = Math.min(least, texels[i]);
    most = Math.max(most, texels[i]);
  }
  if (most > least) for (let i = 0; i < texels.length; i += 4) texels[i] = ((texels[i] - least) * 255) / (most - least);
}
