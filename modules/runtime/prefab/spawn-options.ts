import * as v from 'valibot';
import { memoized } from '../../base/memoized';
import { optional, record, schemaOf, suchThat, toggle, withDefault } from '../../fields/schema';
import { validate } from '../../fields/validate';
import type { Vector3 } from '../../fields/values';
import { effectFields } from '../../format/effect';
import { type Adjustments, adjustmentSchemas, unadjusted } from '../../simulation/adjustments';
import { worldSchema } from '../../simulation/effect-simulation';
import { vectorLike } from '../../simulation/emit-params';
import type { World } from '../../stack/world';
import type { Adapter, Rotation } from '../adapter';
import type { InstanceOptions, SpawnOptions } from '../api';
import { defaultLayering, type Layering, layeringSchemas } from '../layering';

/** Checked options, with their defaults. */
export interface Spawn extends Adjustments, Layering {
  readonly position: Vector3;
  readonly rotation?: Rotation;
  readonly parent?: unknown;
  readonly seed?: number;
  readonly world?: World;
}

function isRotation(value: unknown): boolean {
  const { x, y, z, w } = Object(value) as Rotation;
  return [x, y, z, w ?? 0].every(Number.isFinite);
}

const defaulted = { ...adjustmentSchemas, ...layeringSchemas, position: vectorLike };
const defaults = { ...unadjusted, ...defaultLayering, position: [0, 0, 0] };

const schemasFor = memoized((adapter: Adapter) => {
  const node = optional(suchThat((value) => adapter.isNode(value), 'a node that is not disposed'));
  const flag = optional(toggle);
  return {
    spawn: record({
      ...Object.fromEntries(
        Object.entries(defaulted).map(([name, schema]) => [
          name,
          withDefault(schema, defaults[name as keyof typeof defaults]),
        ]),
      ),
      rotation: optional(suchThat(isRotation, 'a Quaternion or a Vector3')),
      parent: node,
      seed: optional(schemaOf(effectFields.seed)),
      world: optional(worldSchema),
    }),
    instantiate: record({
      parent: node,
      customSpace: node,
      // The simulation checks it.
      world: optional(v.unknown()),
      manualClock: flag,
      record: flag,
    }),
  };
});

/** Throws a `FieldError`. */
export function checkSpawn(options: SpawnOptions, adapter: Adapter): Spawn {
  return validate(schemasFor(adapter).spawn, options, ['spawn']);
}

/** Throws a `FieldError`, as for an option that only `spawn` has. */
export function checkInstantiation(options: InstanceOptions, adapter: Adapter): void {
  validate(schemasFor(adapter).instantiate, options, ['instantiate']);
}
