/** Draws thumbnails on a thread of its own, so that no simulation or shader holds up the editor. */
import { decodeInPage } from '../../../modules/assets/images/decode-in-page';
import { kindOfFile } from '../../../modules/format/file-kinds';
import { answer, ask } from './ask';

/** Twice a card's size, for dense screens. */
const [width, height] = [224, 168];

const page = self as unknown as Worker;
const read = (path: string): Promise<Uint8Array<ArrayBuffer>> => ask(page, path);

async function pictureOf(path: string): Promise<ImageBitmap> {
  if (kindOfFile(path) !== 'effect') return (await decodeInPage(await read(path), {})).bitmap;
  // At twice the size, where thin sparks do not break up.
  return (await import('./draw-effect')).drawEffect(path, read, 2 * width, 2 * height);
}

/** WebP, in base 64. */
async function thumbnailOf(path: string): Promise<string> {
  const picture = await pictureOf(path);
  const scale = Math.min(width / picture.width, height / picture.height);
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  const file = await canvas.convertToBlob({ type: 'image/webp', quality: 0.9 });
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

answer(page, thumbnailOf);
