import { limits } from '../../base/limits';
import { memoized } from '../../base/memoized';
import {
  anything,
  isRecord,
  optional,
  record,
  type Schema,
  schemaOf,
  suchThat,
  textUpTo,
  toggle,
} from '../../fields/schema';
import { validate } from '../../fields/validate';
import type { Vector3 } from '../../fields/values';
import { effectFields } from '../../format/effect';
import { type Adjustments, adjustmentSchemas, unadjusted } from '../../simulation/adjustments';
import type { StartValues } from '../../simulation/effect-parameters/live-parameters';
import { worldSchema } from '../../simulation/effect-simulation';
import { vectorLike } from '../../simulation/emit-params';
import type { World } from '../../stack/world';
import type { Adapter, Rotation } from '../adapter';
import type { InstanceOptions, SpawnOptions } from '../api';
import { defaultLayering, type Layering, layeringSchemas } from '../layering';

/** Checked options, with their defaults. */
export interface Spawn extends Adjustments, Layering, StartValues {
  readonly position: Vector3;
  readonly rotation?: Rotation;
  readonly parent?: unknown;
  readonly seed?: number;
  readonly world?: World;
  readonly unscaledTime: boolean;
}

function isRotation(value: unknown): boolean {
  const { x, y, z, w } = Object(value) as Rotation;
  return [x, y, z, w ?? 0].every(Number.isFinite);
}

const unset = {
  rotation: undefined,
  parent: undefined,
  seed: undefined,
  world: undefined,
  variant: undefined,
  parameters: undefined,
};
const defaults: Spawn = { ...unadjusted, ...defaultLayering, position: [0, 0, 0], unscaledTime: false, ...unset };

const schemasFor = memoized((adapter: Adapter) => {
  const node = optional(suchThat((value) => adapter.isNode(value), 'a node that is not disposed'));
  const flag = optional(toggle);
  // `checkStartValues` goes on from here.
  const [variant, parameters] = [textUpTo(limits.nameLength), suchThat(isRecord, 'an object')];
  const spawnFields: Record<string, Schema> = {
    ...adjustmentSchemas,
    ...layeringSchemas,
    position: vectorLike,
    rotation: suchThat(isRotation, 'a Quaternion or a Vector3'),
    parent: node,
    seed: schemaOf(effectFields.seed),
    world: worldSchema,
    unscaledTime: toggle,
    variant,
    parameters,
  };
  return {
    defaults: { ...defaults, ...adapter.layering },
    spawnFields: new Map(Object.entries(spawnFields)),
    spawn: record(Object.fromEntries(Object.entries(spawnFields).map(([name, schema]) => [name, optional(schema)]))),
    instantiate: record({
      parent: node,
      customSpace: node,
      // The simulation checks it.
      world: anything,
      manualClock: flag,
      unscaledTime: flag,
      record: flag,
      variant: optional(variant),
      parameters: optional(parameters),
    }),
  };
});

/** Throws a `FieldError`. It looks only at the options that are given, since a game spawns many in a frame. */
export function checkSpawn(options: SpawnOptions, adapter: Adapter): Spawn {
  const { defaults, spawnFields, spawn: whole } = schemasFor(adapter);
  const spawn: Record<string, unknown> = { ...defaults };
  let isUsual = isRecord(options);
  for (const name in options) {
    const [schema, value] = [spawnFields.get(name), options[name as keyof SpawnOptions]];
    if (!schema) isUsual = false;
    else if (value !== undefined) spawn[name] = validate(schema, value, ['spawn', name]);
  }
  // The whole schema respells a name, or says what is wrong.
  return isUsual
    ? (spawn as unknown as Spawn)
    : checkSpawn({ ...validate<object>(whole, options, ['spawn']) }, adapter);
}

/** Throws a `FieldError`, as for an option that only `spawn` has. */
export function checkInstantiation(options: InstanceOptions, adapter: Adapter): void {
  validate(schemasFor(adapter).instantiate, options, ['instantiate']);
}
