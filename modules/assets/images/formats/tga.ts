/** The small TGA libraries misread 16-bit colour and palettes with alpha, and the whole one installs 289 MB. */
import { lettersAt, viewOf } from '../../bytes';
import type { DecodedImage, Header } from '../bitmap';

const [mapped, trueColor, grey] = [1, 2, 3];
const runLength = 8;
const headerLength = 18;

/** TGA has no signature, and is known by its second and third bytes. */
export function isTga(bytes: Uint8Array): boolean {
  return bytes.length >= headerLength && bytes[1] <= 1 && [mapped, trueColor, grey].includes(bytes[2] & ~runLength);
}

const kindOf = (bytes: Uint8Array): number => bytes[2] & ~runLength;
const colorBitsOf = (bytes: Uint8Array): number => (kindOf(bytes) === mapped ? bytes[7] : bytes[16]);
const alphaBitsOf = (bytes: Uint8Array): number => bytes[17] & 15;

/** Version 2 can say that the fourth channel is not alpha. */
function disownsAlpha(bytes: Uint8Array): boolean {
  if (bytes.length < 44 || lettersAt(bytes, bytes.length - 18, 16) !== 'TRUEVISION-XFILE') return false;
  const extension = viewOf(bytes).getUint32(bytes.length - 26, true);
  return extension > 0 && bytes[extension + 494] <= 2;
}

/** The count of alpha bits is often wrong, so it decides only where the depth leaves it open. */
function hasRoomForAlpha(bytes: Uint8Array): boolean {
  const bits = colorBitsOf(bytes);
  if (kindOf(bytes) === grey) return bits === 16;
  if (kindOf(bytes) === mapped && bits === 32) return true;
  return (bits === 32 || (bits === 16 && alphaBitsOf(bytes) > 0)) && !disownsAlpha(bytes);
}

export function tgaHeader(bytes: Uint8Array): Header {
  const [width, height] = [12, 14].map((at) => viewOf(bytes).getUint16(at, true));
  // The corner where the rows start: bottom left, bottom right, top left or top right.
  const orientation = [4, 3, 1, 2][(bytes[17] >> 4) & 3];
  return { type: 'tga', width, height, hasAlpha: hasRoomForAlpha(bytes), orientation };
}

type ReadTexel = (at: number) => number;

function colorReader(bytes: Uint8Array): ReadTexel {
  const view = viewOf(bytes);
  const bits = colorBitsOf(bytes);
  const widen = (five: number): number => ((five & 31) << 3) | ((five & 31) >> 2);
  if (kindOf(bytes) === grey && (bits === 8 || bits === 16))
    return (at) => (bytes[at] * 0x010101) | (bytes[at + 1] << 24);
  if (bits === 24 || bits === 32)
    return (at) => bytes[at + 2] | (bytes[at + 1] << 8) | (bytes[at] << 16) | (bytes[at + 3] << 24);
  if (bits !== 15 && bits !== 16) throw new Error(`it has ${bits} bits to a colour`);
  return (at) => {
    const word = view.getUint16(at, true);
    return widen(word >> 10) | (widen(word >> 5) << 8) | (widen(word) << 16) | (word >> 15 ? 255 << 24 : 0);
  };
}

export function decodeTga(bytes: Uint8Array, { width, height, hasAlpha }: Header): DecodedImage {
  const view = viewOf(bytes);
  const [size, entrySize] = [bytes[16], bytes[7]].map((bits) => Math.ceil(bits / 8));
  const [firstEntry, entries] = [3, 5].map((at) => view.getUint16(at, true));
  const palette = headerLength + bytes[0];
  const colorAt = colorReader(bytes);
  const entryAt: ReadTexel = (at) => {
    const entry = (size === 1 ? bytes[at] : view.getUint16(at, true)) - firstEntry;
    if (entry < 0 || entry >= entries) throw new Error('it names a colour that is not in its palette');
    return colorAt(palette + entry * entrySize);
  };
  const texelAt = kindOf(bytes) === mapped ? entryAt : colorAt;

  const texels = new Uint32Array(width * height);
  for (let i = 0, at = palette + bytes[1] * entries * entrySize; i < texels.length;) {
    const packet = bytes[2] & runLength ? bytes[at++] : undefined;
    const end = Math.min(texels.length, packet === undefined ? Infinity : i + (packet & 127) + 1);
    const isRun = packet !== undefined && packet > 127;
    if (at + (isRun ? 1 : end - i) * size > bytes.length) throw new Error('it is cut short');
    for (; i < end; i++) {
      texels[i] = texelAt(at);
      if (!isRun || i === end - 1) at += size;
    }
  }
  // Some programs write a fourth channel of zeros as padding.
  const isAlpha =
    hasAlpha && ((alphaBitsOf(bytes) > 0 && colorBitsOf(bytes) === 32) || texels.some((texel) => texel >>> 24 > 0));
  if (!isAlpha) for (let i = 0; i < texels.length; i++) texels[i] |= 255 << 24;
  return { width, height, data: new Uint8Array(texels.buffer), hasAlpha: isAlpha };
}
