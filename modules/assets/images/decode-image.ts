/**
 * The one decoder. It uses nothing of a browser's, so Node and every page get the same values: upright, with straight
 * alpha, and with gamma and colour profiles ignored. Each format's code is imported when it is first needed.
 */
import type { Bitmap, DecodedImage, Header } from './bitmap';
import { orDamaged, readHeader } from './header';
import { upright } from './resample';

/** Gives the texels as they are stored, and `hasAlpha` where they say otherwise than the header. */
type Decode = (bytes: Uint8Array, header: Header) => (Bitmap & Partial<DecodedImage>) | Promise<Bitmap>;

const decoders: Partial<Record<string, () => Promise<Decode>>> = {
  png: async () => (await import('./formats/png')).decodePng,
  jpg: async () => (await import('./formats/jpeg')).decodeJpeg,
  webp: async () => (await import('./formats/webp')).decodeWebp,
  tga: async () => (await import('./formats/tga')).decodeTga,
  ktx2: async () => (await import('./formats/ktx2')).decodeKtx2,
};

/** A browser can draw these, though nothing here decodes them. */
const onlyDrawn = ['gif', 'bmp', 'avif', 'animated webp'];

const isOnlyDrawn = ({ type }: Header): boolean => onlyDrawn.includes(type);

/** Rejects with the cause. A huge image is refused by its header. */
export async function decodeImage(bytes: Uint8Array): Promise<DecodedImage> {
  const header = await readHeader(bytes);
  const decode = await decoders[header.type]?.();
  if (!decode) {
    const why = isOnlyDrawn(header) ? 'can only be drawn' : 'are not read';
    throw new Error(`${header.type.toUpperCase()} images ${why}; save it as a PNG`);
  }
  const stored: Bitmap & Partial<DecodedImage> = await orDamaged(() => decode(bytes, header));
  const { width, height, data } = upright(stored, header.orientation);
  return { width, height, data, hasAlpha: stored.hasAlpha ?? header.hasAlpha };
}

/** Rejects, with the cause, a file that could not be drawn. */
export async function checkImage(bytes: Uint8Array): Promise<void> {
  if (!isOnlyDrawn(await readHeader(bytes))) await decodeImage(bytes);
}
