import { expect, it } from 'vitest';
import { anyOf, listOf, numberIn, oneOf, optional, record, toggle, withDefault } from '../../modules/fields/schema';
import { jsonSchemaOf } from '../../tools/json-schema';

it('describes what a schema takes, with its bounds, defaults and required names', () => {
  const schema = record({
    count: numberIn({ min: 1, max: 9 }, true),
    loop: withDefault(toggle, true),
    sizes: optional(listOf(numberIn({ min: 0, max: 1 }), 1, 2)),
    mode: optional(anyOf([toggle, oneOf(['a'])], 'a mode')),
  });
  expect(jsonSchemaOf(schema)).toMatchObject({
    type: 'object',
    required: ['count'],
    additionalProperties: false,
    properties: {
      count: { type: 'integer', minimum: 1, maximum: 9 },
      loop: { type: 'boolean', default: true },
      sizes: { type: 'array', items: { type: 'number', minimum: 0, maximum: 1 }, minItems: 1, maxItems: 2 },
      mode: { anyOf: [{ type: 'boolean' }, { type: 'string', enum: ['a'] }] },
    },
  });
});
