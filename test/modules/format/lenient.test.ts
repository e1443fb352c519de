import { expect, it } from 'vitest';
import { parseEffect } from '../../../modules/format/read';
import { serializeEffect } from '../../../modules/format/write';
import { checkEmit } from '../../../modules/simulation/emit-params';

const read = (parts: object) => parseEffect(JSON.stringify({ format: 'kunai-vfx', version: 1, ...parts }), 'a.vfx');

it('keeps $schema, first in the file', () => {
  expect(serializeEffect(read({ $schema: '../vfx.schema.json' }))).toMatch(
    /^\{\n {2}"\$schema": "\.\.\/vfx\.schema\.json",/,
  );
  expect(serializeEffect(read({}))).not.toContain('$schema');
});

it('reads a colour without alpha as opaque, wherever it stands', () => {
  const withColor = (color: number[]) => [
    read({
      systems: [
        {
          main: { startColor: color },
          colorOverLifetime: { color: { min: color, max: color } },
          material: { tint: color, dissolve: { edgeColor: color } },
        },
      ],
      meshes: [{ dissolve: { glowColor: color } }],
    }),
    checkEmit({ startColor: color as never }, 1),
  ];
  expect(withColor([1, 0.5, 0])).toEqual(withColor([1, 0.5, 0, 1]));
});

it.each([[[1, 0]], [[1, 0, 0, 1, 1]], [[255, 0, 0]]])('refuses the colour %j', (startColor) => {
  expect(() => read({ systems: [{ main: { startColor } }] })).toThrow(/main\.startColor.*(entries|at most 1|a number)/);
});
