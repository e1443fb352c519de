/**
 * Effects are always simulated in left-handed space. A right-handed scene sees that space mirrored in Z, so it shows the
 * editor's picture, and its forward is the effect's. These mirror what passes between the two, either way.
 */
import type { Vector3 } from '../fields/values';
import type { World } from '../stack/world';
import type { EmitParams } from './emit-params';

/** Subtracting from 0 gives no −0. */
export const mirror = ([x, y, z]: Vector3): Vector3 => [x, y, 0 - z];

function mirrorOverride<T>(value: T): T {
  if (Array.isArray(value)) return mirror(value as never) as T;
  const { min, max } = Object(value) as { min?: T; max?: T };
  return min ? ({ min: mirrorOverride(min), max: mirrorOverride(max) } as T) : value;
}

/** Takes checked parameters, whose vectors are arrays. */
export function mirrorEmit(params: EmitParams): EmitParams {
  return { ...params, position: mirrorOverride(params.position), velocity: mirrorOverride(params.velocity) };
}

export function mirrorWorld({ colliders, triggers, forceFields, heightField: ground }: World): World {
  const placed = <T extends { position: Vector3; rotation: Vector3 }>(thing: T): T => {
    const [x, y, z] = thing.rotation;
    return { ...thing, position: mirror(thing.position), rotation: [-x, -y, z] };
  };
  return {
    heightField: ground && {
      ...ground,
      corner: [ground.corner[0], -ground.corner[1]],
      spacing: [ground.spacing[0], -ground.spacing[1]],
    },
    colliders: colliders.map(placed),
    triggers: triggers.map(placed),
    forceFields: forceFields.map((field) => ({ ...placed(field), direction: mirror(field.direction) })),
  };
}
