/** Describes what a validation schema takes in, for editors that complete and check a file. */
import type { Schema } from '../modules/fields/validate';

type Json = Record<string, unknown>;

/** The parts of Valibot's schemas and actions that are read here, and those that `fields/schema.ts` adds. */
interface Part {
  readonly type: string;
  readonly pipe?: readonly Part[];
  readonly entries: Record<string, Part>;
  readonly item: Part;
  readonly items: readonly Part[];
  readonly wrapped: Part;
  readonly options: readonly string[];
  readonly literal: unknown;
  readonly limit: number;
  readonly forms?: readonly Part[];
  readonly defaultValue?: unknown;
  getter(): Part;
}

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

  function refer(part: Part): Json {
    const json = describe(part);
    const text = JSON.stringify(json);
    return text.length > longestInline ? define(text, () => json) : json;
  }

  function describe(part: Part, before: Json = {}): Json {
    const { type, pipe, forms, defaultValue, limit } = part;
    if (forms) return { anyOf: forms.map(refer) };
    // A group's default is those of its fields.
    const isShown = defaultValue !== undefined && (typeof defaultValue !== 'object' || Array.isArray(defaultValue));
    if (pipe)
      return pipe.reduce(
        (json, next) => ({ ...json, ...describe(next, json) }),
        isShown ? { default: defaultValue } : ({} as Json),
      );
    const counted = before.type === 'array' ? 'Items' : 'Length';
    switch (type) {
      case 'number':
      case 'integer':
      case 'string':
      case 'boolean':
        return { type };
      case 'literal':
        return { const: part.literal };
      case 'picklist':
        return { type: 'string', enum: part.options };
      case 'min_value':
        return { minimum: limit };
      case 'max_value':
        return { maximum: limit };
      case 'min_length':
        return { [`min${counted}`]: limit };
      case 'max_length':
        return { [`max${counted}`]: limit };
      case 'array':
        return { type, items: refer(part.item) };
      case 'tuple':
        return { prefixItems: part.items.map(refer) };
      case 'optional':
        return refer(part.wrapped);
      case 'lazy':
        return define(part, () => describe(part.getter()));
      case 'strict_object': {
        const entries = Object.entries(part.entries);
        const required = entries.filter(([, entry]) => entry.type !== 'optional').map(([name]) => name);
        const properties = Object.fromEntries(entries.map(([name, entry]) => [name, refer(entry)]));
        return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
      }
      default:
        return {};
    }
  }

  const top = describe(root as unknown as Part);
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', ...top, $defs: definitions };
}
