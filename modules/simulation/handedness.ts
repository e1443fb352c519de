/**
 * Effects are always simulated in left-handed space. A right-handed scene sees that space mirrored in Z, so it shows the
 * editor's picture, and its forward is the effect's. These mirror what passes between the two, either way.
 */
import type { Vector3 } from '../fields/values';
import { memoized } from '../base/memoized';
import type { Effect } from '../format/effect';
import { edgeTable } from '../stack/shape/table-layout';
import type { World } from '../stack/world';
import { EffectMeshes } from './effect-meshes';
import type { EmitParams } from './emit-params';
import { Pose } from '../base/pose';
import type { EventReport, SystemState } from './results';

/** Subtracting from 0 gives no −0. */
const mirror = ([x, y, z]: Vector3): Vector3 => [x, y, 0 - z];

function mirrorOverride<T>(value: T): T {
  if (Array.isArray(value)) return mirror(value as never) as T;
  const { min, max } = Object(value) as { min?: T; max?: T };
  return min ? ({ min: mirrorOverride(min), max: mirrorOverride(max) } as T) : value;
}

/** Takes checked parameters, whose vectors are arrays. */
export function mirrorEmit(params: EmitParams): EmitParams {
  return { ...params, position: mirrorOverride(params.position), velocity: mirrorOverride(params.velocity) };
}

export function mirrorWorld({ colliders, triggers, forceFields }: World): World {
  const placed = <T extends { position: Vector3; rotation: Vector3 }>(thing: T): T => {
    const [x, y, z] = thing.rotation;
    return { ...thing, position: mirror(thing.position), rotation: [-x, -y, z] };
  };
  return {
    colliders: colliders.map(placed),
    triggers: triggers.map(placed),
    forceFields: forceFields.map((field) => ({ ...placed(field), direction: mirror(field.direction) })),
  };
}

function mirrorMotion<T extends { position: Vector3; velocity: Vector3; normal?: Vector3 }>(thing: T): T {
  const { position, velocity, normal } = thing;
  return {
    ...thing,
    position: mirror(position),
    velocity: mirror(velocity),
    ...(normal && { normal: mirror(normal) }),
  };
}

export function mirrorReport(report: EventReport): EventReport {
  return { ...report, events: report.events.map(mirrorMotion) };
}

export function mirrorState(state: SystemState): SystemState {
  return { ...state, particles: state.particles.map(mirrorMotion) };
}

const mirrorSweeps = memoized((meshes: Effect['meshes']) =>
  meshes.map((mesh) => ({ ...mesh, dissolve: { ...mesh.dissolve, direction: mirror(mesh.dissolve.direction) } })),
);

/** Meshes dissolve in the scene's own space, where a game's are posed, and only their edges come across. */
export class MirroredMeshes extends EffectMeshes {
  private readonly pose = new Pose();

  protected override get inScene(): Effect {
    return { ...this.effect, meshes: mirrorSweeps(this.effect.meshes) };
  }

  override edgeOf(name: string, effectPose: Pose): Int32Array | undefined {
    const words = super.edgeOf(name, this.pose.copy(effectPose).mirror().flipZ())?.slice();
    // Each point is a position and a normal, and the top bit is the sign.
    for (let at = edgeTable.points + 2; words && at < words.length; at += 3) words[at] ^= 1 << 31;
    return words;
  }
}
