import { lettersAt, viewOf } from '../../bytes';

/** The contents of a PNG's chunks, by their name. */
export function pngChunks(bytes: Uint8Array): Partial<Record<string, Uint8Array[]>> {
  const chunks: Partial<Record<string, Uint8Array[]>> = {};
  for (let at = 8, length; at + 8 <= bytes.length && !chunks.IEND; at += length + 12) {
    length = viewOf(bytes).getUint32(at);
    (chunks[lettersAt(bytes, at + 4)] ??= []).push(bytes.subarray(at + 8, at + 8 + length));
  }
  return chunks;
}
