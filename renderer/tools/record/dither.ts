import { nearestIn } from './palette';

/** How many palette entries are mixed for one colour. */
const mixed = 8;
/** Bayer's matrix of 4 by 4, with two places for each entry. */
const ranks = [0, 4, 1, 5, 6, 2, 7, 3, 1, 5, 0, 4, 7, 3, 6, 2];
/** Of the error that the next entry makes up for. All of it would scatter far-off colours over smooth areas. */
const carriedShare = 0.9;

/**
 * Pattern dithering: a colour is a mix of entries whose mean is close to it, and a pixel takes one of them by its place.
 * Unlike error diffusion, it gives a pixel that keeps its colour the same entry in every frame, so nothing crawls.
 */
export class Ditherer {
  /** For each 24-bit colour that has been seen, where its mix ends in `mixes`. */
  private readonly ends = new Uint32Array(2 ** 24);
  private mixes = new Uint8Array(2 ** 16);
  private length = 0;

  constructor(private readonly palette: Int32Array) {}

  indicesOf(frame: Uint8ClampedArray, width: number): Uint8Array {
    const indices = new Uint8Array(frame.length / 4);
    for (let y = 0, i = 0; i < indices.length; y++) {
      for (let x = 0; x < width; x++, i++) {
        const color = (frame[4 * i] << 16) | (frame[4 * i + 1] << 8) | frame[4 * i + 2];
        const end = (this.ends[color] ||= this.addMix(frame[4 * i], frame[4 * i + 1], frame[4 * i + 2]));
        indices[i] = this.mixes[end - mixed + ranks[4 * (y & 3) + (x & 3)]];
      }
    }
    return indices;
  }

  private addMix(red: number, green: number, blue: number): number {
    const { palette } = this;
    const wanted = [red, green, blue];
    const mix = Array.from({ length: mixed }, () => {
      const entry = nearestIn(palette, wanted[0], wanted[1], wanted[2]);
      wanted[0] += carriedShare * (red - palette[3 * entry]);
      wanted[1] += carriedShare * (green - palette[3 * entry + 1]);
      wanted[2] += carriedShare * (blue - palette[3 * entry + 2]);
      return entry;
    });
    const brightness = (entry: number): number =>
      3 * palette[3 * entry] + 6 * palette[3 * entry + 1] + palette[3 * entry + 2];
    if (this.length === this.mixes.length) {
      const longer = new Uint8Array(2 * this.length);
      longer.set(this.mixes);
      this.mixes = longer;
    }
    this.mixes.set(
      mix.sort((a, b) => brightness(a) - brightness(b)),
      this.length,
    );
    return (this.length += mixed);
  }
}
