/** Where an image has anything to show, on a grid whose rows run from the bottom. */
export interface Coverage {
  /** In texels. */
  readonly size: readonly [width: number, height: number];
  /** The side of a cell, in texels. */
  readonly cell: number;
  readonly columns: number;
  /** The `channels` that are not zero somewhere in each cell. */
  readonly cells: Uint8Array;
}

export interface CoverageReading {
  /** There once it has been read, unless the texture is too large or blank. */
  coverage?: Coverage;
  readonly done: Promise<void>;
}

export const channels = { color: 1, alpha: 2 } as const;

const mostCellsAcross = 512;

/** Of RGBA bytes. Only an exact zero is empty, since intensity and overlap can make any other level show. */
export function coverageOf(texels: Uint8Array, width: number, height: number): Coverage {
  const shift = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / mostCellsAcross)));
  const cell = 1 << shift;
  const columns = Math.ceil(width / cell);
  const cells = new Uint8Array(columns * Math.ceil(height / cell));
  const words = new Int32Array(texels.buffer, texels.byteOffset, width * height);
  for (let y = 0; y < height; y++) {
    const row = (y >> shift) * columns;
    for (let x = 0; x < width; x++) {
      const word = words[y * width + x];
      if (word !== 0)
        cells[row + (x >> shift)] |= (word << 8 ? channels.color : 0) | (word >>> 24 ? channels.alpha : 0);
    }
  }
  return { size: [width, height], cell, columns, cells };
}
