/**
 * fflate's own `unzipSync` checks no checksum, and runs a stream to its end whatever size it declared. So the directory
 * is read here, and fflate inflates each entry in pieces.
 */
import { Inflate, ZipPassThrough } from 'fflate';

export interface ZipEntry {
  readonly name: string;
  /** Unpacked, as declared. `read` gives exactly that many bytes, or throws. */
  readonly size: number;
  read(): Uint8Array;
}

const [endMark, endBytes, longestComment] = [0x06054b50, 22, 0xffff];
const [entryMark, entryBytes, localBytes] = [0x02014b50, 46, 30];
const [stored, deflated] = [0, 8];
/** Deflate multiplies by 1,032 at most, so a false size is found out within 16 MiB. */
const pieceBytes = 2 ** 14;

function checksumOf(bytes: Uint8Array): number {
  const summing = new ZipPassThrough('');
  summing.ondata = () => undefined;
  summing.push(bytes, true);
  return summing.crc >>> 0;
}

/** `undefined` if the stream is broken, or not of that size. */
function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (let at = 0; at < packed.length; at += pieceBytes) {
      stream.push(packed.subarray(at, at + pieceBytes), at + pieceBytes >= packed.length);
    }
  } catch {
    return undefined;
  }
  return filled === size ? bytes : undefined;
}

/** Unpacks nothing yet. Throws the cause. */
export function listZip(zip: Uint8Array): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const damaged = (): never => {
    throw new Error('it is damaged or cut short');
  };
  const short = (at: number): number => (at >= 0 && at + 2 <= zip.length ? view.getUint16(at, true) : damaged());
  const long = (at: number): number => short(at) + short(at + 2) * 2 ** 16;

  let end = zip.length - endBytes;
  while (long(end) !== endMark) if (--end < zip.length - endBytes - longestComment) damaged();
  let next = long(end + 16);
  let unclaimed = zip.length;
  const entries = Array.from({ length: short(end + 10) }, (): ZipEntry => {
    const at = next;
    const [method, checksum, packedSize, size] = [short(at + 10), long(at + 16), long(at + 20), long(at + 24)];
    const name = new TextDecoder().decode(zip.subarray(at + entryBytes, at + entryBytes + short(at + 28)));
    next += entryBytes + short(at + 28) + short(at + 30) + short(at + 32);
    // Entries that share their bytes would multiply the work.
    unclaimed -= packedSize;
    if (long(at) !== entryMark || unclaimed < 0) damaged();
    if (short(at + 8) & 1 || (method !== stored && method !== deflated)) {
      throw new Error('it is encrypted, or packed by another method than Deflate');
    }
    const read = (): Uint8Array => {
      const local = long(at + 42);
      const start = local + localBytes + short(local + 26) + short(local + 28);
      const packed = zip.subarray(start, start + packedSize);
      const bytes = method === stored ? new Uint8Array(packed) : inflate(packed, size);
      if (bytes?.length === size && checksumOf(bytes) === checksum) return bytes;
      throw new Error(`its entry ${JSON.stringify(name)} is damaged, or not of the size that it declares`);
    };
    return { name, size, read };
  });
  return next === long(end + 16) + long(end + 12) ? entries : damaged();
}
