import { expect, it } from 'vitest';
import { type Picture, square, usePictures } from '../../support/pictures';

const draw = usePictures();
const lightOf = ({ png }: Picture) => png.data.reduce((sum, level, i) => sum + (i % 4 < 3 ? level : 0), 0);

// The build compacts the shaders, which splatting then takes apart as text.
it('splats in the built pages what WebGL2 draws as quads', { timeout: 240_000 }, async () => {
  const specks = square({
    main: { startSize: 0.05, maxParticles: 160_000 },
    emission: { rateOverTime: 0, bursts: [{ count: 160_000 }] },
    shape: { shapeType: 'box', scale: [6, 6, 0] },
    material: { blend: 'additive', intensity: 0.05 },
  });
  const [splats, quads] = [await draw(specks, { api: 'webgpu' }), await draw(specks, { api: 'webgl2' })];
  expect(splats.warnings).toEqual([]);
  expect(splats.lit()).toEqual(quads.lit());
  expect(quads.lit().count).toBeGreaterThanOrEqual(60 * 60);
  expect(lightOf(splats) / lightOf(quads)).toBeCloseTo(1, 1);
});
