/** Describes what a validation schema takes in, for editors that complete and check a file. */
import type { Json, Schema } from '../modules/fields/validate';

/** A description longer than this is given once, under `$defs`. */
const longestInline = 120;

export function jsonSchemaOf(root: Schema): Json {
  const definitions: Json = {};
  const names = new Map<unknown, string>();

  function define(key: unknown, describeIt: () => Json): Json {
    if (!names.has(key)) {
      const name = `d${names.size}`;
      names.set(key, name);
      definitions[name] = describeIt();
    }
    return { $ref: `#/$defs/${names.get(key)}` };
  }

  function refer(part: Schema): Json {
    const json = describe(part);
    const text = JSON.stringify(json);
    return text.length > longestInline ? define(text, () => json) : json;
  }

  const describe = (schema: Schema): Json =>
    schema.json!({ refer, define: (part) => define(part, () => describe(part)) });

  return { $schema: 'https://json-schema.org/draft/2020-12/schema', ...describe(root), $defs: definitions };
}
