/** Joins still WebP images into one that loops. The layout is that of RFC 9649. */

function chunk(name: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), littleEndian(4, body.length), body, Buffer.alloc(body.length % 2)]);
}

function littleEndian(bytesEach: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(bytesEach * values.length);
  values.forEach((value, i) => bytes.writeUIntLE(value, i * bytesEach, bytesEach));
  return bytes;
}

/** The pixels of a lossy, opaque still, without its header and colour profile. */
function pixelsOf(still: Buffer): Buffer {
  const start = still.indexOf('VP8 ');
  return chunk('VP8 ', still.subarray(start + 8, start + 8 + still.readUInt32LE(start + 4)));
}

export function animatedWebp(stills: Buffer[], width: number, height: number, fps: number): Buffer {
  const [isAnimated, replacesPixels] = [2, 2];
  const size = littleEndian(3, width - 1, height - 1);
  const frameHeader = [littleEndian(3, 0, 0), size, littleEndian(3, Math.round(1000 / fps)), Buffer.of(replacesPixels)];
  return chunk(
    'RIFF',
    Buffer.from('WEBP'),
    chunk('VP8X', littleEndian(4, isAnimated), size),
    // No background colour, and no end to the loops.
    chunk('ANIM', Buffer.alloc(6)),
    ...stills.map((still) => chunk('ANMF', ...frameHeader, pixelsOf(still))),
  );
}
