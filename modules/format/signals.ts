/** Which signals an effect has, and which systems each starts and stops. */
import { memoized } from '../base/memoized';
import { allSystems, type Effect, type PlacedSystem } from './effect';
import { linksOf } from './links';

/** What a system listens to, with what it takes from those above it. */
export interface SystemSignals {
  /** Its own, or else its nearest ancestor's. Empty if it starts with the effect. */
  readonly startOn: string;
  readonly stopOn: readonly string[];
}

/** Depth first. It goes by depth, since a game's write to a system leaves the `ancestors` of its children as they were. */
export const signalsOfSystems = memoized((all: readonly PlacedSystem[]): readonly SystemSignals[] => {
  const line: SystemSignals[] = [{ startOn: '', stopOn: [] }];
  return all.map(({ system: { main }, ancestors: { length } }) => {
    const { startOn, stopOn } = line[length];
    return (line[length + 1] = {
      startOn: main.startOn || startOn,
      stopOn: main.stopOn ? [...stopOn, main.stopOn] : stopOn,
    });
  });
});

/** For the start and for each signal, the longest loop among the systems that it starts. Its cues repeat with that one. */
export const cueLoopsOf = memoized((all: readonly PlacedSystem[]): Map<string, { index: number; seconds: number }> => {
  const subEmitters = linksOf(all).flatMap((links) => links.subEmitters);
  const loops = new Map<string, { index: number; seconds: number }>();
  signalsOfSystems(all).forEach(({ startOn }, index) => {
    const { system, ancestors } = all[index];
    const seconds = system.main.duration / system.main.simulationSpeed;
    const runs = !subEmitters.includes(index) && [...ancestors, system].every(({ active }) => active);
    if (runs && system.main.loop && seconds < Infinity && seconds > (loops.get(startOn)?.seconds ?? 0))
      loops.set(startOn, { index, seconds });
  });
  return loops;
});

const distinct = (names: readonly string[]): string[] => [...new Set(names)].filter(Boolean);

export function signalNames(effect: Effect, all: readonly PlacedSystem[] = allSystems(effect)): string[] {
  return distinct([
    ...all.flatMap(({ system: { main } }) => [main.startOn, main.stopOn]),
    ...effect.cues.map(({ after }) => after),
    ...effect.signals.map(({ name }) => name),
  ]);
}

export const cueNames = ({ cues }: Effect): string[] => distinct(cues.map(({ name }) => name));
