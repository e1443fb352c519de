import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readerFor } from '../../../../main/workspace/files/asset-reader';
import { readEffect } from '../../../../main/workspace/files/read-effect';
import { writeBundle } from '../../../../modules/authoring/write-bundle';
import { referencedFiles } from '../../../../modules/format/references';
import { folderWith } from '../../../support/effect-files';
import { pngOf, routes, square, usePictures } from '../../../support/pictures';
import { effectOf } from '../../../support/simulation';

// Each has strong colour right up to its edges, and differs from its mirror images.
const texel = (channel: number) => (x: number, y: number) => [
  ...[0, 1, 2].map((c) => (c === channel ? 255 : x < 8 && y < 20 ? 160 : 0)),
  255 - 4 * x - y,
];
const at = folderWith({
  ...Object.fromEntries([0, 1, 2].map((i) => [`clear-${i}.png`, pngOf(32, 32, texel(i))])),
  ...Object.fromEntries(
    [0, 1, 2].map((i) => [
      `solid-${i}.png`,
      pngOf(32, 32, (x, y) => texel(i)(x, y).map((value, c) => (c < 3 ? value / 2 : 255)), { colorType: 2 }),
    ]),
  ),
  'cut.png': pngOf(32, 32, texel(0)).subarray(0, 60),
});
const draw = usePictures();

/** From three times as large as the sprite to a sixteenth of it. */
const systems = ['clear', 'solid'].flatMap((kind, half) =>
  [0, 1, 2].flatMap((i) =>
    [4.8, 1.1, 0.4, 0.1].map((startSize, row) =>
      square({
        main: { startSize, startRotation: 17 * row },
        material: { texture: `${kind}-${i}.png`, flipbookBlending: true },
        transform: {
          position: [2 * i - 2 + half * 0.9, 1.5 * row - 2.5 + half * 0.6, -0.01 * (row + 4 * i + 12 * half)],
        },
        renderer: { maxParticleSize: 1 },
      }),
    ),
  ),
);

async function bundled(list: object[], atlas = true) {
  const effect = effectOf(list);
  const { bytes, atlases } = await writeBundle(effect, readerFor(effect, at('a.vfx')), { atlas });
  writeFileSync(at('a.vfxb'), bytes);
  return { effect: await readEffect(at('a.vfxb')), atlases };
}

describe('a bundle packs related sprites', () => {
  it('so that their systems have one material, unless told not to', async () => {
    const { effect } = await bundled(systems);
    expect(referencedFiles(effect)).toEqual(['files/atlas.png', 'files/atlas 2.png']);
    expect(new Set(effect.systems.map(({ material }) => JSON.stringify(material))).size).toBe(2);
    expect(referencedFiles((await bundled(systems, false)).effect)).toHaveLength(6);
  });

  it.each(routes)('and the picture is unchanged on $api with the $backend', async (route) => {
    const view = { ...route, size: [160, 160] } as const;
    const before = await draw(systems, view, at('a.vfx'));
    const after = await draw([], { ...view, effect: (await bundled(systems)).effect }, at('a.vfxb'));
    expect([before.warnings, after.warnings]).toEqual([[], []]);
    expect(before.png.data.filter((value, i) => i % 4 < 3 && value > 100).length).toBeGreaterThan(10_000);
    // Between two mip levels a cell keeps the coarser one's distance from its edge, which shifts a few pixels of the rim.
    const shifted = before.png.data.filter((value, i) => Math.abs(value - after.png.data[i]) > 1);
    expect(shifted.length / before.png.data.length).toBeLessThan(0.0005);
    expect(after.largestDifference(before)).toBeLessThanOrEqual(5);
  });

  it('but none with one that cannot be decoded', async () => {
    const { atlases } = await bundled(['cut.png', 'clear-0.png'].map((texture) => square({ material: { texture } })));
    expect(atlases).toEqual([]);
  });
});
