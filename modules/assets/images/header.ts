export interface Header {
  readonly type: string;
  readonly width: number;
  readonly height: number;
}

const tgaKinds = [1, 2, 3, 9, 10, 11];

/** TGA has no signature, and is known by its second and third bytes. */
export function isTga(bytes: Uint8Array): boolean {
  return bytes.length >= 18 && bytes[1] <= 1 && tgaKinds.includes(bytes[2]);
}

/** Rejects for what is no image. A game whose textures are all PNG never downloads the reader of the other kinds. */
export async function readHeader(bytes: Uint8Array): Promise<Header> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isTga(bytes)) return { type: 'tga', width: view.getUint16(12, true), height: view.getUint16(14, true) };
  if (String.fromCharCode(...bytes.subarray(0, 16)) === '\x89PNG\r\n\x1a\n\0\0\0\rIHDR') {
    return { type: 'png', width: view.getUint32(16), height: view.getUint32(20) };
  }
  return (await import('image-meta')).imageMeta(bytes) as Header;
}
