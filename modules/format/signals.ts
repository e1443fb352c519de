/** Which signals an effect has, and which systems each starts and stops. */
import { memoized } from '../base/memoized';
import { allSystems, type Effect, isSwitchedOn, type PlacedSystem } from './effect';
import { linksOf } from './links';
import type { Cue } from './signal-fields';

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

interface Loop {
  readonly index: number;
  readonly seconds: number;
}

/** The longest loop among the systems that the start or each signal starts, and among those of each name. */
const loopsOf = memoized((all: readonly PlacedSystem[]): Record<'byStart' | 'byName', Map<string, Loop>> => {
  const subEmitters = linksOf(all).flatMap((links) => links.subEmitters);
  const [byStart, byName] = [new Map<string, Loop>(), new Map<string, Loop>()];
  signalsOfSystems(all).forEach(({ startOn }, index) => {
    const { system, ancestors } = all[index];
    const seconds = system.main.duration / system.main.simulationSpeed;
    const runs = !subEmitters.includes(index) && isSwitchedOn({ system, ancestors });
    if (!runs || !system.main.loop || seconds === Infinity) return;
    if (seconds > (byStart.get(startOn)?.seconds ?? 0)) byStart.set(startOn, { index, seconds });
    if (seconds > (byName.get(system.name)?.seconds ?? 0)) byName.set(system.name, { index, seconds });
  });
  return { byStart, byName };
});

/** The loop that a cue repeats with, if any. */
export function cueLoopOf(all: readonly PlacedSystem[], { after, once, loopsWith }: Cue): Loop | undefined {
  return once ? undefined : loopsWith ? loopsOf(all).byName.get(loopsWith) : loopsOf(all).byStart.get(after);
}

const distinct = (names: readonly string[]): string[] => [...new Set(names)].filter(Boolean);

export function signalNames(effect: Effect, all: readonly PlacedSystem[] = allSystems(effect)): string[] {
  return distinct([
    ...all.flatMap(({ system: { main } }) => [main.startOn, main.stopOn]),
    ...effect.cues.map(({ after }) => after),
    ...effect.signals.map(({ name }) => name),
  ]);
}

export const cueNames = ({ cues }: Effect): string[] => distinct(cues.map(({ name }) => name));
