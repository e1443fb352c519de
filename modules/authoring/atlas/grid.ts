/** Equal cells in a picture that is as near to square as they allow. They run left to right from the top row. */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly height: number;

  constructor(
    cells: number,
    readonly cellWidth: number,
    readonly cellHeight: number,
    columns = Math.ceil(Math.sqrt((cells * cellHeight) / cellWidth)),
  ) {
    this.columns = Math.min(columns, cells);
    this.rows = Math.ceil(cells / this.columns);
    this.width = this.columns * cellWidth;
    this.height = this.rows * cellHeight;
  }

  cornerOf(cell: number): { x: number; y: number } {
    return { x: (cell % this.columns) * this.cellWidth, y: Math.floor(cell / this.columns) * this.cellHeight };
  }

  /** Both are RGBA, from the top row. */
  put(cell: number, texels: Uint8Array | Uint8ClampedArray, picture: Uint8Array): void {
    const { x, y } = this.cornerOf(cell);
    const line = 4 * this.cellWidth;
    for (let row = 0; row < this.cellHeight; row++) {
      picture.set(texels.subarray(row * line, (row + 1) * line), 4 * ((y + row) * this.width + x));
    }
  }
}
