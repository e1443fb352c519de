import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { shelvesFor } from '../../renderer/inspector/texture-shelves';

const library = readdirSync('assets/textures');

it.each([
  ['material.texture', 'glow.png'],
  ['material.mask.texture', 'mask-circle.png'],
  ['trailMaterial.flow.texture', 'flow-curl.png'],
  ['material.dissolve.noiseTexture', 'noise-clouds.png'],
  ['material.distortionTexture', 'normal-ring.png'],
  ['trailMaterial.texture', 'slash.png'],
])('%s starts with the likes of %s, and offers every texture once', (field, suited) => {
  const shelves = shelvesFor(['systems', 0, ...field.split('.')], library, []);
  expect(shelves[0].paths).toContain(suited);
  expect(shelves.flatMap(({ paths }) => paths).sort()).toEqual(library.toSorted());
});
