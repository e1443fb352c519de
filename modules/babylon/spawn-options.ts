import { Quaternion, type Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Node } from '@babylonjs/core/node.js';
import * as z from 'zod/mini';
import { record, schemaOf, shapeOf } from '../fields/schema';
import { validate } from '../fields/validate';
import type { Vector3 as Triple } from '../fields/values';
import { effectFields } from '../format/effect';
import { adjustmentFields, type Adjustments } from '../simulation/adjustments';
import { vectorLike, type VectorLike } from '../simulation/emit-params';
import { worldSchema } from '../simulation/effect-simulation';
import type { WorldInput } from '../stack/world';
import { type Layering, layeringFields } from './layering';

export interface SpawnOptions extends Partial<Adjustments & Layering> {
  /** In the parent's space, or the world's if there is none. */
  readonly position?: VectorLike;
  /** As on a node: a quaternion, or Euler angles in radians. */
  readonly rotation?: Quaternion | Vector3;
  readonly parent?: Node;
  /** Each spawn takes the next seed, unless it is given one. */
  readonly seed?: number;
  readonly world?: WorldInput;
}

export interface Spawn extends Adjustments, Layering {
  readonly position: Triple;
  readonly rotation?: Quaternion;
  readonly parent?: Node;
  readonly seed?: number;
  readonly world?: WorldInput;
}

function asQuaternion(value: unknown): Quaternion | undefined {
  const { x, y, z, w } = Object(value) as Quaternion;
  if (![x, y, z, w ?? 0].every(Number.isFinite)) return undefined;
  return w === undefined ? Quaternion.FromEulerAngles(x, y, z) : new Quaternion(x, y, z, w).normalize();
}

const livingNode = z.optional(
  z.custom((node) => node instanceof Node && !node.isDisposed(), 'a node that is not disposed'),
);

const schema = record({
  ...shapeOf({ ...adjustmentFields, ...layeringFields }),
  position: z._default(vectorLike, [0, 0, 0]),
  rotation: z.optional(z.pipe(z.custom(asQuaternion, 'a Quaternion or a Vector3'), z.transform(asQuaternion))),
  parent: livingNode,
  seed: z.optional(schemaOf(effectFields.seed)),
  world: z.optional(worldSchema),
});

/** Throws a `FieldError`. */
export function checkSpawn(options: SpawnOptions): Spawn {
  return validate(schema, options, ['spawn']);
}

const flag = z.optional(z.boolean());
const instanceSchema = record({
  parent: livingNode,
  customSpace: livingNode,
  world: z.optional(z.unknown()),
  manualClock: flag,
  record: flag,
  timed: flag,
});

/** Throws a `FieldError`, as for an option that only `spawn` has. */
export function checkInstantiation(options: object): void {
  validate(instanceSchema, options, ['instantiate']);
}
