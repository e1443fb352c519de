import { checkFile } from '../asset-limits';
import { lettersAt, viewOf } from '../bytes';
import { checkSize, type Header } from './bitmap';
import { orientationIn } from './exif';
import { pngChunks } from './formats/png-chunks';
import { UnsupportedError } from './unsupported';

export async function orDamaged<Value>(read: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof UnsupportedError) throw cause;
    throw new Error('it is damaged, or is not a PNG, JPEG, WebP, TGA or KTX2 image', { cause });
  }
}

function pngHeader(bytes: Uint8Array): Header {
  const { tRNS, eXIf } = pngChunks(bytes);
  const [width, height] = [16, 20].map((at) => viewOf(bytes).getUint32(at));
  return { type: 'png', width, height, hasAlpha: !!tRNS || (bytes[25] & 4) > 0, orientation: orientationIn(eXIf?.[0]) };
}

/**
 * Rejects what is no image or is too large, before any memory is spent on it. A game whose textures are all PNG never
 * downloads the readers of the other kinds.
 */
export async function readHeader(bytes: Uint8Array): Promise<Header> {
  checkFile(bytes);
  const read = lettersAt(bytes, 0) === '\x89PNG' ? pngHeader : (await import('./other-headers')).otherHeader;
  const header = await orDamaged(() => read(bytes));
  checkSize(header.width, header.height);
  return header;
}
