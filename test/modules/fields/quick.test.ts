import fc from 'fast-check';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { schemaOf } from '../../../modules/fields/schema';
import { vectorLike } from '../../../modules/simulation/emit-params';
import { stackEntries } from '../../../modules/stack/stack';

it("a schema's quick way takes only what its full check takes, and gives the same", () => {
  const schemas = [vectorLike, ...stackEntries.flatMap(([, { fields }]) => Object.values(fields).map(schemaOf))];
  const part = fc.oneof(fc.constantFrom(0, 1, 0.5, -1, 2, 1e30, NaN, Infinity, '1', undefined, null), fc.double());
  const value = fc.oneof(part, fc.array(part, { maxLength: 5 }), fc.record({ x: part, y: part, z: part }));
  const usual = [[0.5], [[1, 0.5, 0]], [[1, 0.5, 0, 1]], [[0, 1]]];
  let taken = 0;
  const property = fc.property(value, (given) => {
    for (const schema of schemas) {
      const quick = schema.quick?.(given);
      if (quick === undefined) continue;
      taken++;
      const { issues, output } = v.safeParse(schema, given);
      expect([issues, output]).toEqual([undefined, quick]);
    }
  });
  fc.assert(property, { numRuns: 300, examples: usual });
  expect(taken).toBeGreaterThan(1000);
});
