/** Kernels have 32-bit floats, so they measure the world from a point that is kept near their particles. */
import type { Vector3 } from '../fields/values';
import { placeAt } from './emitter-poses';
import { hasMore } from './scheduler';
import { worldOrigin } from './system-state';
import type { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

/** Metres along an axis. Within this, a position is good to a hundredth of a millimetre. */
const nearby = 128;

const needsEmitter = (system: SystemSimulation): boolean => system.plan.space !== 'world' || hasMore(system);

const apart = (place: ArrayLike<number>, origin: Vector3): number =>
  Math.max(Math.abs(place[0] - origin[0]), Math.abs(place[1] - origin[1]), Math.abs(place[2] - origin[2]));

function moveNear(members: readonly SystemSimulation[], place: ArrayLike<number>): void {
  if (!(apart(place, members[0].origin) > nearby)) return;
  const origin: Vector3 = [Math.round(place[0]), Math.round(place[1]), Math.round(place[2])];
  for (const member of members) member.moveOrigin(origin);
}

/** The origins of an effect's systems. Those that are linked hand each other positions, and so share one. */
export class FloatingOrigins {
  /** One of them, and how far from it the others are. */
  private center = worldOrigin;
  private spread = 0;

  /** Each set is in turn, so its first is no sub-emitter. No emitter is further than `furthest` from the effect. */
  constructor(
    readonly sets: readonly (readonly SystemSimulation[])[],
    private readonly furthest: number,
  ) {
    for (const members of sets) for (const member of members) member.moveOrigin(members[0].origin);
    this.measure();
  }

  /** Particles that are only left behind keep the origin that they have. */
  followEmitters(at: StepInputs): void {
    if (apart(at.effect.values, this.center) + this.spread + this.furthest * at.largest < nearby - 1) return;
    for (const members of this.sets) if (members.some(needsEmitter)) moveNear(members, placeAt(members[0].plan, at));
    this.measure();
  }

  /** For `emit`, whose place in the world can be anywhere. */
  followBirth(system: SystemSimulation, at: StepInputs, place?: Vector3): void {
    const members = this.sets.find((set) => set.includes(system))!;
    moveNear(members, !place || members.some(needsEmitter) ? placeAt(members[0].plan, at) : place);
    this.measure();
  }

  /** Call it when the systems have been reset. */
  measure(): void {
    const { sets } = this;
    this.center = sets[0]?.[0].origin ?? worldOrigin;
    this.spread = 0;
    for (let i = 1; i < sets.length; i++) this.spread = Math.max(this.spread, apart(sets[i][0].origin, this.center));
  }
}
