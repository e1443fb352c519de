/** libwebp, as in browsers. It is inlined, so that neither Node nor a game's bundler has to find a `.wasm` file. */
import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import wasm from '@jsquash/webp/codec/dec/webp_dec.wasm?url&inline';
import { bytesOfUri } from '../../bytes';
import type { Bitmap } from '../bitmap';

const wasmBinary = bytesOfUri(wasm);

/** Each image gets an instance of its own, since WebAssembly never gives memory back. */
export async function decodeWebp(bytes: Uint8Array): Promise<Bitmap> {
  const image = (await createDecoder({ wasmBinary })).decode(bytes as Uint8Array<ArrayBuffer>);
  if (!image) throw new Error('libwebp refused it');
  return image;
}
