import { expect, it } from 'vitest';
import { specks, usePictures } from '../../support/pictures';

const draw = usePictures();

// The build compacts the shaders, which splatting then takes apart as text.
it('splats in the built pages what WebGL2 draws as quads', { timeout: 240_000 }, async () => {
  const [splats, quads] = [await draw(specks, { api: 'webgpu' }), await draw(specks, { api: 'webgl2' })];
  expect(splats.warnings).toEqual([]);
  expect(splats.lit()).toEqual(quads.lit());
  expect(quads.lit().count).toBeGreaterThanOrEqual(60 * 60);
  expect(splats.light() / quads.light()).toBeCloseTo(1, 1);
});
