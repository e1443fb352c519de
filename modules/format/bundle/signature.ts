/** By a zip's signature, since a game's bundler may rename the file. */
export function startsAsBundle(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8;
}
