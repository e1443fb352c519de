/** The events of one particle in one step. */
import { type Bool, float, int } from '../../shaders/language/scalars';
import { broadcast } from '../../shaders/language/vectors';
import type { System } from '../format/effect';
import { attribute } from '../stack/attribute';
import { type EventKind, type Events, flagOf, triggerConditions } from '../stack/events';
import { ParticleState } from '../stack/attributes';

export const eventFlags = attribute('flags', int(0));
/** The particle's move: where in the world it began, and how much of the step it took. */
export const moveStart = attribute('moveStart', broadcast(0));
export const moveLength = attribute('moveLength', float(0));
/** The share of the move at which the particle died, or else 1, and where in the world it was then. */
export const endShare = attribute('endShare', float(0));
export const endPosition = attribute('endPosition', broadcast(0));

export class StepEvents extends ParticleState implements Events {
  signal(kind: EventKind, when: Bool): void {
    this.set(eventFlags, this.get(eventFlags).or(when.select(int(flagOf(kind)), int(0))));
  }

  has(mask: number): Bool {
    return this.get(eventFlags).and(mask).greater(0);
  }
}

/** The events that a system tells the game of. */
export function reportedMask({ main, collision, homing, trigger }: System): number {
  const conditions = trigger.enabled ? triggerConditions.filter((name) => trigger[name] === 'callback') : [];
  const hits = collision.enabled && collision.sendCollisionMessages ? flagOf('collision') : 0;
  const ends = (main.sendBirthMessages ? flagOf('born') : 0) | (main.sendDeathMessages ? flagOf('death') : 0);
  return conditions.reduce(
    (mask, name) => mask | flagOf(name),
    hits | ends | (homing.enabled && homing.sendArrivalMessages ? flagOf('arrival') : 0),
  );
}
