/** Where a system's Homing lies on its bar: from when its first particle sets off until its last has arrived. */
import { longestLife } from '../../modules/compiler/forecast/lifetime';
import { lastBirthOf } from '../../modules/compiler/forecast/play-length';
import type { System } from '../../modules/format/effect';
import { homing } from '../../modules/stack/homing';
import { type Grip, movedSeconds, secondsRange, type Track } from './track';

export interface HomingTrack {
  readonly setOff: Grip;
  readonly arrival: Grip;
  readonly lastArrival: number;
  /** Whether some particles die before they arrive. */
  readonly isTooLate: boolean;
}

export function homingTrackOf(system: System, track: Track): HomingTrack | undefined {
  if (!system.homing.enabled) return undefined;
  const { speed, bursts, latestStart, stop } = track;
  const [delay, duration] = [secondsRange(system.homing.delay), secondsRange(system.homing.duration)];
  const isSteady = system.emission.rateOverTime !== 0 || bursts.length === 0;
  const firstBirth = isSteady ? track.delay.at : Math.min(...bursts.map(({ at }) => at));
  const lastBirth = Math.min(
    system.main.loop ? Infinity : latestStart + Math.max(lastBirthOf(system), 0) / speed,
    stop,
  );
  const grip = (name: 'delay' | 'duration', range: [number, number], at: number): Grip => ({
    label: `homing ${name}`,
    value: range[0],
    at,
    edit: (change) => ({ path: ['homing', name], field: homing.fields[name], value: movedSeconds(range, change) }),
  });
  return {
    setOff: grip('delay', delay, firstBirth + delay[0] / speed),
    arrival: grip('duration', duration, firstBirth + (delay[0] + duration[0]) / speed),
    lastArrival: lastBirth + (delay[1] + duration[1]) / speed,
    isTooLate: delay[1] + duration[1] > longestLife(system) + 1e-6,
  };
}
