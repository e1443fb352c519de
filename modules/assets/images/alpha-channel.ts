/** Whether a file has an alpha channel, which no browser decoder tells. */

function pngHasAlpha(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const transparency = 0x74524e53;
  for (let chunk = 8; chunk + 8 <= bytes.length; chunk += view.getUint32(chunk) + 12)
    if (view.getUint32(chunk + 4) === transparency) return true;
  return (bytes[25] & 4) > 0;
}

/** The first chunk is `VP8X` (extended), `VP8L` (lossless) or `VP8 ` (lossy, with no alpha). */
function webpHasAlpha(bytes: Uint8Array): boolean {
  const flags = { X: bytes[20], L: bytes[24] }[String.fromCharCode(bytes[15])] ?? 0;
  return (flags & 0x10) > 0;
}

/** By the depth of its palette or of its pixels, and the count of alpha bits. */
function tgaHasAlpha(bytes: Uint8Array): boolean {
  return bytes[7] === 32 || bytes[16] === 32 || (bytes[17] & 15) > 0;
}

export function hasAlphaChannel(bytes: Uint8Array, type: string): boolean {
  if (type === 'png') return pngHasAlpha(bytes);
  if (type === 'webp') return webpHasAlpha(bytes);
  return type === 'tga' ? tgaHasAlpha(bytes) : !/^jpe?g$/.test(type);
}
