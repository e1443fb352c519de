import { GifWriter } from 'omggif';
import type { ClipEncoder } from './clip-encoder';
import { Ditherer } from './dither';
import { choosePalette } from './palette';

/** The last entry stands for a pixel that is as it was in the frame before. */
const unchanged = 255;
const keepsPicture = 1;
const headerBytes = 1024;

/** One palette serves every frame, so that colours do not flicker. The clip loops for ever. */
export function gifEncoder(fps: number): ClipEncoder {
  const frames: ImageData[] = [];
  /** A GIF counts in hundredths of a second. Rounding the ends, and not the lengths, keeps the whole clip's time. */
  const endOf = (frame: number): number => Math.round((100 * (frame + 1)) / fps);
  return {
    add: async (frame) => void frames.push(frame),
    cancel: async () => void frames.splice(0),
    async finish(progress) {
      const [{ width, height }] = frames;
      const colors = choosePalette(
        frames.map(({ data }) => data),
        unchanged,
      );
      const palette = Array.from(
        { length: 256 },
        (_, i) => (colors[3 * i] << 16) | (colors[3 * i + 1] << 8) | colors[3 * i + 2],
      );
      // A pixel takes 12 bits at worst.
      const buffer = new Uint8Array(2 * width * height + headerBytes);
      const writer = new GifWriter(buffer, width, height, { palette, loop: 0 });
      const ditherer = new Ditherer(colors);
      const pieces: Uint8Array<ArrayBuffer>[] = [];
      let shown: Uint8Array | undefined;
      for (const [index, { data }] of frames.entries()) {
        await progress(index / frames.length);
        const entries = ditherer.indicesOf(data, width);
        const changes = Array.from(entries, (entry, i) => (entry === shown?.[i] ? unchanged : entry));
        const options = { delay: endOf(index) - endOf(index - 1), transparent: unchanged, disposal: keepsPicture };
        pieces.push(buffer.slice(0, writer.addFrame(0, 0, width, height, changes, options)));
        writer.setOutputBufferPosition(0);
        shown = entries;
      }
      return new Blob([...pieces, buffer.slice(0, writer.end())], { type: 'image/gif' });
    },
  };
}
