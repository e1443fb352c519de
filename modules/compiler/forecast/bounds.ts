/**
 * How far a system's particles can get, from the reach that its modules declare. So both back ends have the same bounds,
 * and nothing is read back. Every figure errs high, and what cannot be foretold is `Infinity`.
 */
import type { PlacedSystem } from '../../format/effect';
import type { Envelope } from './envelope';

/** So many metres, so many more for each m/s at which the effect moves, and for each m/s² of the game's force fields. */
export type Span = readonly [metres: number, perSpeed: number, perForce: number];

export interface SystemBounds {
  /** From the effect's origin to a particle's centre, and to the furthest that it shows or shines. */
  readonly centers: Span;
  readonly shown: Span;
  /** The same figures, for each second. */
  readonly speed: Span;
  readonly size: number;
  /** Whether any particle stays where the effect was, as it moves on. */
  readonly staysBehind: boolean;
  /** Whether the effect's own colliders can throw particles, once it moves. */
  readonly isSwept: boolean;
  readonly isInWorld: boolean;
}

const metres = (value: number): Span => [value, 0, 0];
const sum = (a: Span, b: Span): Span => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const product = (a: number, b: number): number => b && a && a * b;
const times = (a: Span, factor: number): Span => [product(a[0], factor), product(a[1], factor), product(a[2], factor)];
const wider = (a: Span, b: Span): Span => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])];
export const widest = (spans: readonly Span[]): Span => spans.reduce(wider, metres(0));

/** An uneven scale counts twice: it stretches what the world's forces have added, once the emitter turns. */
function magnification({ system, ancestors }: PlacedSystem): number {
  return [...ancestors, system].reduce((total, { transform }) => {
    const sizes = transform.scale.map(Math.abs);
    return (total * Math.max(1, ...sizes) * Math.max(...sizes)) / Math.min(...sizes);
  }, 1);
}

/** `parents` are those that spawn into it. */
export function boundsOf(
  placed: PlacedSystem,
  { reach, slack, life: longestLife }: Envelope,
  parents: readonly SystemBounds[],
  inheritsSize: boolean,
): SystemBounds {
  const { system, ancestors } = placed;
  const { main } = system;
  const { orbits, driftGain, brake, power } = reach;
  const scale = magnification(placed);
  const life = longestLife + slack;
  const size = scale * reach.size * (inheritsSize ? Math.max(1, ...parents.map((parent) => parent.size)) : 1);
  const leavesEmitter = main.simulationSpace !== 'local' || parents.length > 0;

  const pull: Span = [reach.acceleration, 0, reach.worldForce];
  const source = widest([[0, 1, 0], ...parents.map(({ speed, isInWorld }) => (isInWorld ? speed : metres(Infinity)))]);
  const drift = sum(metres(reach.drift), times(source, leavesEmitter ? reach.inherited : 0));
  const drifts = drift.some((part) => part > 0);
  const factor = scale * Math.max(1, reach.speedFactor);
  const speedAt = (age: number): Span => {
    const own = metres(reach.speed + (power && Math.sqrt(power * age)));
    return times(sum(sum(own, times(pull, age)), times(drift, driftGain)), factor);
  };
  let travel = times(speedAt(life / 2), life);
  if (brake && !drifts && !power) {
    // What lies above a speed limit L dies away as e^(−kt), so a particle gets v/k + (L + g/k)·t.
    const seconds = brake.seconds + slack;
    const steady = sum(metres(brake.limit), times(pull, seconds));
    const braked = times(sum(metres(reach.speed * seconds), times(steady, life)), factor);
    if (braked[0] < travel[0]) travel = braked;
  }

  const offset = [...ancestors, system].reduce((far, { transform }) => far + Math.hypot(...transform.position), 0);
  const start =
    (leavesEmitter || orbits || reach.hasAnySpeed ? 3 : 1) * offset + reach.distance + reach.distancePerSize * size;
  const runsAway = orbits && driftGain > 1;
  const carries = {
    staysBehind: leavesEmitter || reach.staysBehind,
    isSwept: reach.isSwept && main.simulationSpace !== 'local',
    isInWorld: main.simulationSpace === 'world',
  };
  if (reach.stated) {
    const all = metres(scale * (offset + reach.stated));
    return { centers: all, shown: all, speed: metres(Infinity), size: 2 * scale * reach.stated, ...carries };
  }
  const centers = sum(
    sum(widest(parents.map((parent) => parent.centers)), metres(runsAway ? Infinity : scale * start)),
    travel,
  );
  // An orbit's arm also grows as the emitter moves off.
  const speed = reach.hasAnySpeed
    ? metres(Infinity)
    : sum(speedAt(life), times(sum(centers, [0, life, 0]), orbits * factor));
  const margins = reach.margins.map((margin) =>
    sum(metres((margin.metres ?? 0) + size * (margin.size ?? 0)), times(speed, margin.speed ?? 0)),
  );
  return {
    centers,
    shown: sum(centers, widest(margins)),
    speed,
    size,
    ...carries,
  };
}
