import fc from 'fast-check';
import { GifReader } from 'omggif';
import { expect, it } from 'vitest';
import { checkClip } from '../../modules/protocol/clip-options';
import { gifEncoder } from '../../renderer/tools/record/gif';

type Paint = (x: number, y: number) => number[];

async function roundTrip(width: number, height: number, fps: number, paints: Paint[]) {
  const encoder = gifEncoder(fps);
  const given = paints.map((paint) =>
    Uint8ClampedArray.from(
      Array.from({ length: width * height }, (_, i) => [...paint(i % width, Math.floor(i / width)), 255]).flat(),
    ),
  );
  for (const data of given) await encoder.add({ data, width, height } as ImageData);
  const gif = new GifReader(new Uint8Array(await (await encoder.finish(async () => {})).arrayBuffer()));
  const canvas = new Uint8ClampedArray(4 * width * height);
  const shown = given.map((_, i) => (gif.decodeAndBlitFrameRGBA(i, canvas), canvas.slice()));
  return { gif, given, shown };
}

it('gives back exactly any clip that has no more colours than its palette', async () => {
  const color = fc.array(fc.nat(255), { minLength: 3, maxLength: 3 });
  const frame = fc.array(color, { minLength: 15, maxLength: 15 });
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 6 }), async (frames) => {
      const paints = frames.map(
        (colors): Paint =>
          (x, y) =>
            colors[5 * y + x],
      );
      const { given, shown } = await roundTrip(5, 3, 25, paints);
      expect(shown).toEqual(given);
    }),
    { numRuns: 10 },
  );
});

it('loops, and keeps time at a rate that is no whole number of hundredths', async () => {
  const { gif } = await roundTrip(
    1,
    1,
    30,
    Array(30).fill(() => [0, 0, 0]),
  );
  const delays = Array.from({ length: 30 }, (_, i) => gif.frameInfo(i).delay);
  expect([gif.loopCount(), delays.reduce((sum, delay) => sum + delay), new Set(delays)]).toEqual([
    0,
    100,
    new Set([3, 4]),
  ]);
});

it('shows a glow of thousands of colours with no bands, and leaves still pixels alone', async () => {
  const side = 96;
  const glow =
    (frame: number): Paint =>
    (x, y) => {
      const light = x < side / 2 ? x / side : Math.exp(-(((x - 60 - 4 * frame) / 20) ** 2));
      return [16 + 230 * light, 17 + 200 * light * (y / side), 21 + 60 * (y / side)];
    };
  const { given, shown } = await roundTrip(side, side, 25, [0, 1, 2].map(glow));
  expect(new Set(given.flatMap((frame) => [...new Uint32Array(frame.buffer)])).size).toBeGreaterThan(5000);
  // The eye takes the mean of a few pixels, and a band is a block whose mean is off.
  const errors = Array.from({ length: (side / 4) ** 2 * 3 }, (_, block) => {
    const [channel, left, top] = [block % 3, 4 * (Math.floor(block / 3) % 24), 4 * Math.floor(block / 72)];
    const places = Array.from({ length: 16 }, (_, i) => 4 * ((top + (i >> 2)) * side + left + (i & 3)) + channel);
    return places.reduce((sum, at) => sum + shown[1][at] - given[1][at], 0) / 16;
  });
  const typical = Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / errors.length);
  expect(typical).toBeLessThan(1);
  const stillHalf = (frame: Uint8ClampedArray) => frame.filter((_, i) => (i >> 2) % side < side / 2);
  expect(stillHalf(shown[2])).toEqual(stillHalf(shown[0]));
});

it('refuses a clip that a GIF cannot hold, and takes it as WebM', () => {
  expect(() => checkClip({ format: 'gif', fps: 60 }, [64, 64])).toThrow('at most 50 frames a second');
  expect(() => checkClip({ format: 'gif', fps: 25, duration: 24 }, [640, 360])).toThrow(
    'at most 582 frames, and this has 600',
  );
  expect(() => checkClip({ format: 'webm', fps: 60, duration: 24 }, [640, 360])).not.toThrow();
});
