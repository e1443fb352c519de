import { decoders } from '../../decoders/decoders';
import type { Bitmap, Header } from '../bitmap';

interface Ktx2File {
  startTranscoding(): boolean;
  transcodeImage(into: Uint8Array, ...levelLayerFaceFormatAlphaAndChannels: number[]): number;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

const rgba32 = 13;

/** Each image gets an instance of its own, since WebAssembly never gives memory back. */
async function transcode(bytes: Uint8Array, length: number): Promise<Uint8Array> {
  const basis = (await decoders.start!('basis')) as Basis;
  basis.initializeBasis();
  // It would call the constructor of a Node `Buffer`, which prints a warning.
  const [file, data] = [new basis.KTX2File(new Uint8Array(bytes)), new Uint8Array(length)];
  if (!file.startTranscoding() || !file.transcodeImage(data, 0, 0, 0, rgba32, 0, -1, -1))
    throw new Error('the transcoder refused it');
  return data;
}

export async function decodeKtx2(bytes: Uint8Array, { width, height }: Header): Promise<Bitmap> {
  const length = 4 * width * height;
  const data = await (decoders.ktx2 ?? transcode)(bytes, length);
  if (data.length < length) throw new Error('the decoder gave too few texels');
  return { width, height, data: data.subarray(0, length) };
}
