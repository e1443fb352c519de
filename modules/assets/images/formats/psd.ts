/** The flattened picture of a Photoshop file. PSD libraries skip a separate alpha channel, which is what Unity uses. */
import { viewOf } from '../../bytes';
import { type Bitmap, checkSize } from '../bitmap';

const grey = 1;
const rgb = 3;

/** PackBits. */
function unpack(bytes: Uint8Array, length: number): Uint8Array {
  const values = new Uint8Array(length);
  for (let [from, to] = [0, 0]; to < length;) {
    if (from >= bytes.length) throw new Error('it is cut short');
    const code = bytes[from++];
    if (code < 128) values.set(bytes.subarray(from, (from += code + 1)), (to += code + 1) - code - 1);
    else if (code > 128) values.fill(bytes[from++], to, (to += 257 - code));
  }
  return values;
}

export function decodePsd(bytes: Uint8Array): Bitmap {
  const view = viewOf(bytes);
  const [channels, height, width] = [view.getUint16(12), view.getUint32(14), view.getUint32(18)];
  const [depth, mode] = [view.getUint16(22), view.getUint16(24)];
  if (view.getUint16(4) !== 1 || (mode !== grey && mode !== rgb) || (depth !== 8 && depth !== 16)) {
    throw new Error('only RGB and grey PSD files of 8 or 16 bits are read');
  }
  checkSize(width, height);
  const after = (section: number): number => section + 4 + view.getUint32(section);
  const layers = after(after(26));
  // A negative count of layers says that the first extra channel is their transparency, with the colour laid on white.
  const isOnWhite = view.getUint32(layers) >= 6 && view.getUint32(layers + 4) > 0 && view.getInt16(layers + 8) < 0;
  const start = after(layers);

  const colors = mode === rgb ? 3 : 1;
  const used = Math.min(channels, colors + (isOnWhite ? 2 : 1));
  const plane = (width * height * depth) / 8;
  const compression = view.getUint16(start);
  if (compression > 1) throw new Error('its picture is ZIP-compressed');
  const planes =
    compression === 1
      ? unpack(bytes.subarray(start + 2 + 2 * channels * height), used * plane)
      : bytes.subarray(start + 2);
  if (planes.length < used * plane) throw new Error('it is cut short');

  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const texel = (i * depth) / 8;
    const cover = isOnWhite && used > colors ? planes[colors * plane + texel] : 255;
    for (let channel = 0; channel < 3; channel++) {
      const value = planes[(channel % colors) * plane + texel];
      data[4 * i + channel] = cover === 0 ? value : ((value - 255 + cover) * 255) / cover;
    }
    data[4 * i + 3] = used > colors ? planes[(used - 1) * plane + texel] : 255;
  }
  return { width, height, data };
}
