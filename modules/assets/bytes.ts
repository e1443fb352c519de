export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** For signatures, and the names of chunks. */
export const lettersAt = (bytes: Uint8Array, at: number, count = 4): string =>
  String.fromCharCode(...bytes.subarray(at, at + count));

/** Of a `data:` URI in base 64. */
export function bytesOfUri(uri: string): Uint8Array {
  const letters = atob(uri.slice(uri.indexOf(',') + 1));
  return new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
}

export function uriOfBytes(bytes: Uint8Array): string {
  let letters = '';
  // A call takes only so many arguments.
  for (let at = 0; at < bytes.length; at += 8192) letters += lettersAt(bytes, at, 8192);
  return `data:application/octet-stream;base64,${btoa(letters)}`;
}
