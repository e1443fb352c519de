import { lettersAt } from '../../bytes';

const startOfScan = 0xda;

/** The content of the first application segment that starts with `name`. */
export function jpegSegment(bytes: Uint8Array, name: string): Uint8Array | undefined {
  for (let at = 2; bytes[at] === 0xff && bytes[at + 1] !== startOfScan;) {
    const isPadding = bytes[at + 1] === 0xff;
    const end = isPadding ? at + 1 : at + 2 + 256 * bytes[at + 2] + bytes[at + 3];
    if (bytes[at + 1] >> 4 === 0xe && lettersAt(bytes, at + 4, name.length) === name)
      return bytes.subarray(at + 4, end);
    at = end;
  }
}
