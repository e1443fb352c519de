export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** For signatures, and the names of chunks. */
export const lettersAt = (bytes: Uint8Array, at: number, count = 4): string =>
  String.fromCharCode(...bytes.subarray(at, at + count));

/** Of a `data:` URI in base 64. */
export function bytesOfUri(uri: string): Uint8Array {
  const letters = atob(uri.slice(uri.indexOf(',') + 1));
  return new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
}
