/** What an effect's settings alone say of its particles, for where playing it cannot show them all. */
import { longestLife } from '../../compiler/forecast/lifetime';
import { shownLife } from '../../compiler/forecast/play-length';
import { hasBlade } from '../../compiler/trail-marks';
import { most } from '../../fields/curve-range';
import { allSystems, type Effect, isSwitchedOn, type System } from '../../format/effect';
import { linksOf, parentsFirst } from '../../format/links';
import { signalTimesOf } from '../signal-times';
import { stack } from '../../stack/stack';
import { drawsParticles } from '../../stack/render-modes/render-modes';

export type Link = System['subEmitters']['subEmitters'][number];

export interface Ceiling {
  /** No game can have more of its particles alive. */
  readonly particles: number;
  /** In seconds: when it has been through its delay, a loop and a lifetime, after all that it comes from. */
  readonly settlesAt: number;
  /** How many it has depends on a game's calls, motion or scenery, so playing it alone may show too few. */
  readonly isGameDriven: boolean;
  /** Only a game's `emit` gives it particles. */
  readonly isCalled: boolean;
  readonly isSubEmitter: boolean;
}

export const emitsByDistance = ({ emission }: System): boolean =>
  emission.enabled && most(emission.rateOverDistance) > 0;

export function canFire(system: System, { type, emitProbability }: Link): boolean {
  const cause = type === 'arrival' ? 'homing' : type === 'collision' || type === 'trigger' ? type : 'main';
  return emitProbability > 0 && system[cause].enabled;
}

function isFiredByGame({ collision }: System, { type }: Link): boolean {
  return type === 'manual' || type === 'trigger' || (type === 'collision' && collision.type === 'world');
}

/** The ground may end lives that a game's scenery would not, and speed may lengthen them. */
function livesByGame({ collision, lifetimeByEmitterSpeed }: System, isSubEmitter: boolean): boolean {
  const { enabled, type, lifetimeLoss, minKillSpeed, maxKillSpeed } = collision;
  const kills =
    most(lifetimeLoss) > 0 || minKillSpeed > 0 || maxKillSpeed < stack.collision.fields.maxKillSpeed.default;
  return (enabled && type === 'world' && kills) || (lifetimeByEmitterSpeed.enabled && !isSubEmitter);
}

/** The most that its own rate over time and bursts give within one lifetime. */
function birthsInALife(system: System, step: number): number {
  const { main, emission } = system;
  const life = longestLife(system) + step * main.simulationSpeed;
  const loops = main.loop ? Math.ceil(life / main.duration) : 1;
  const [inALoop, inAll] = [Math.min(life, main.duration), main.loop ? life : Math.min(life, main.duration)];
  const parts = emission.bursts.map(({ count, cycleCount, repeatInterval }) => [
    Math.round(most(count)),
    // A lifetime may span the end of one loop and the start of the next.
    loops * Math.min(cycleCount || Infinity, Math.ceil(inALoop / repeatInterval) + Number(main.loop)),
  ]);
  return [[most(emission.rateOverTime), inAll], ...parts].reduce(
    (sum, [n, times]) => sum + (n && Math.ceil(n * times)),
    0,
  );
}

function isSilent({ emission }: System): boolean {
  const { enabled, rateOverTime, rateOverDistance, bursts } = emission;
  return !enabled || most(rateOverTime, rateOverDistance, ...bursts.map(({ count }) => count)) === 0;
}

/** One that shows nothing and sets nothing off only holds other systems. */
function hasAnyUse(system: System): boolean {
  const { lights, subEmitters, trails, renderer } = system;
  // A blade shows with no particles.
  if (hasBlade(system)) return false;
  return drawsParticles({ renderer }) || trails.enabled || lights.enabled || subEmitters.enabled;
}

/** Depth first. */
export function ceilingsOf(effect: Effect): Ceiling[] {
  const all = allSystems(effect);
  const links = linksOf(all);
  const ceilings: Ceiling[] = [];
  for (const index of parentsFirst(all, links)) {
    const { system, ancestors } = all[index];
    const { main, emission } = system;
    const named = links.flatMap(({ subEmitters }, parent) =>
      subEmitters.flatMap((child, entry) => {
        const from = all[parent].system;
        return child === index ? { from, link: from.subEmitters.subEmitters[entry], ...ceilings[parent] } : [];
      }),
    );
    // All but a birth fire its first burst.
    const answers = ({ type }: Link): boolean => (type === 'birth' ? !isSilent(system) : emission.bursts.length > 0);
    const parents = named.filter(({ from, link, particles }) => particles > 0 && canFire(from, link) && answers(link));
    const isSubEmitter = named.length > 0;
    const isActive = isSwitchedOn({ system, ancestors });
    const isCalled = isActive && !isSubEmitter && isSilent(system) && hasAnyUse(system);
    const isUnbounded = isSubEmitter ? parents.length > 0 : isCalled || emitsByDistance(system);
    const births = isUnbounded ? Infinity : isSubEmitter || !emission.enabled ? 0 : birthsInALife(system, effect.step);
    const particles = isActive ? Math.min(births, main.maxParticles) : 0;

    const rate = most(emission.rateOverTime);
    // The first birth by rate comes after 1 / rate.
    const emitting = isSubEmitter ? 0 : Math.max(main.duration, main.loop && rate > 0 ? 1 / rate : 0);
    const start = signalTimesOf(effect)[index].runs.at(-1)?.start ?? 0;
    const seconds =
      (isSubEmitter ? 0 : start) + (most(main.startDelay) + emitting + shownLife(system)) / (main.simulationSpeed || 1);
    const fillsUp = main.ringBufferMode !== 'disabled' && (main.loop || isSubEmitter);
    const isDrivenFromAbove = parents.some(({ from, link, isGameDriven }) => isGameDriven || isFiredByGame(from, link));
    const isDriven =
      isDrivenFromAbove || (isUnbounded && !isSubEmitter) || fillsUp || livesByGame(system, isSubEmitter);
    ceilings[index] = {
      particles,
      settlesAt:
        particles > 0 || (isActive && hasBlade(system))
          ? Math.max(0, ...parents.map(({ settlesAt }) => settlesAt)) + seconds
          : 0,
      isGameDriven: particles > 0 && isDriven,
      isCalled,
      isSubEmitter,
    };
  }
  return ceilings;
}
