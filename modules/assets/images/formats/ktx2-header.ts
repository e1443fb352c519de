import { lettersAt, viewOf } from '../../bytes';
import type { Header } from '../bitmap';
import { UnsupportedError } from '../unsupported';

const [etc1s, uastc] = [163, 166];
const [basisLz, zstandard] = [1, 2];
const uastcChannelsWithAlpha = [3, 5];
/** As in EXIF, by where a row and a column run: right or left, and down or up. */
const orientations: Record<string, number> = { ld: 2, lu: 3, ru: 4 };

export const isKtx2 = (bytes: Uint8Array): boolean => lettersAt(bytes, 0, 12) === '\xabKTX 20\xbb\r\n\x1a\n';

/** Throws for a file that is damaged, or of a kind that the decoders do not read. */
export function ktx2Header(bytes: Uint8Array): Header {
  const view = viewOf(bytes);
  const word = (at: number): number => view.getUint32(at, true);
  const [width, height, depth, layers, faces, levels, scheme, format, formatLength, keys, keysLength] = Array.from(
    { length: 11 },
    (_, i) => word(20 + 4 * i),
  );
  const model = view.getUint8(format + 12);
  if (depth > 0 || layers > 1 || faces > 1)
    throw new UnsupportedError('it is a KTX2 cube, array or volume; save one flat image');
  if (model !== etc1s && model !== uastc)
    throw new UnsupportedError('it is a KTX2 file that is neither ETC1S nor UASTC; encode it as one of those');
  if (!(model === etc1s ? [basisLz] : [0, zstandard]).includes(scheme))
    throw new UnsupportedError('it is a KTX2 file that is packed with neither BasisLZ nor Zstandard');
  // A decoder sets aside whatever a level claims to need.
  const mostBytes = 16 * Math.ceil(width / 4) * Math.ceil(height / 4);
  if (levels > Math.log2(Math.max(width, height, 1)) + 1) throw new Error('it has too many levels');
  for (let level = 0; level < Math.max(levels, 1); level++) {
    const [start, length, unpacked] = [0, 8, 16].map((at) => Number(view.getBigUint64(80 + 24 * level + at, true)));
    if (start + length > bytes.length || unpacked > mostBytes) throw new Error('a level does not fit');
  }
  const hasAlpha = model === etc1s ? formatLength > 44 : uastcChannelsWithAlpha.includes(bytes[format + 31] & 15);
  const turn = /KTXorientation\0(..)/.exec(new TextDecoder().decode(bytes.subarray(keys, keys + keysLength)));
  return { type: 'ktx2', width, height, hasAlpha, orientation: orientations[turn?.[1] ?? ''] ?? 1 };
}
