/** Kernels have 32-bit floats, so they measure the world from a point that is kept near their particles. */
import type { Vector3 } from '../fields/values';
import type { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

/** Metres along an axis. Within this, a position is good to a hundredth of a millimetre. */
const nearby = 128;

const needsEmitter = ({ system, scheduler }: SystemSimulation): boolean =>
  system.main.simulationSpace !== 'world' || scheduler.hasMore;

/** The origin of systems that are linked, and so hand each other positions. */
export class FloatingOrigin {
  /** In turn, so the first is no sub-emitter. */
  constructor(private readonly members: readonly SystemSimulation[]) {
    for (const member of members) member.moveOrigin(members[0].poses.origin);
  }

  /** Particles that are only left behind keep the origin that they have. */
  followEmitter(at: StepInputs): void {
    const place = this.members[0].poses.placeAt(at);
    if (this.isFar(place) && this.members.some(needsEmitter)) this.moveTo(place);
  }

  /** For `emit`, whose place in the world can be anywhere. */
  followBirth(at: StepInputs, place?: Vector3): void {
    const target = !place || this.members.some(needsEmitter) ? this.members[0].poses.placeAt(at) : place;
    if (this.isFar(target)) this.moveTo(target);
  }

  private isFar(place: ArrayLike<number>): boolean {
    const { origin } = this.members[0].poses;
    return (
      Math.max(Math.abs(place[0] - origin[0]), Math.abs(place[1] - origin[1]), Math.abs(place[2] - origin[2])) > nearby
    );
  }

  private moveTo(place: ArrayLike<number>): void {
    const origin: Vector3 = [Math.round(place[0]), Math.round(place[1]), Math.round(place[2])];
    for (const member of this.members) member.moveOrigin(origin);
  }
}
