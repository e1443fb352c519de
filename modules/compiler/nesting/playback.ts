/** Has a whole effect loop or play once. The effects here have no groups or nested effects left. */
import { largestValue } from '../../fields/curves';
import { limits } from '../../base/limits';
import { most } from '../../fields/curve-range';
import type { MinMaxCurve, MinMaxGradient, OneCurve } from '../../fields/values';
import {
  allSystems,
  type Effect,
  type EffectMesh,
  isSwitchedOn,
  mapSystems,
  type Playback,
  type System,
} from '../../format/effect';
import { linksOf, parentsFirst } from '../../format/links';
import { signalsOfSystems } from '../../format/signals';
import { main as mainModule } from '../../stack/main';
import { lastBirthOf, shownLife } from '../forecast/play-length';
import { endingAt, retimed, retimedColor, trimmed } from './curve-edits';

interface Role {
  readonly system: System;
  /** It is on, emits by its own clock, and is not ended by one of the effect's signals. */
  readonly isFree: boolean;
  readonly startOn: string;
  readonly isSubEmitter: boolean;
  readonly isStopped: boolean;
}

function rolesOf(effect: Effect): Role[] {
  const all = allSystems(effect);
  const subEmitters = linksOf(all).flatMap((links) => links.subEmitters);
  return signalsOfSystems(all).map(({ startOn, stopOn }, index) => {
    const { system, ancestors } = all[index];
    const isSubEmitter = subEmitters.includes(index);
    const isStopped = effect.signals.some(({ name }) => name !== startOn && stopOn.includes(name));
    const isOn = isSwitchedOn({ system, ancestors });
    const isFree = isOn && !isSubEmitter && !isStopped && lastBirthOf(system) >= 0;
    return { system, isFree, startOn, isSubEmitter, isStopped };
  });
}

/** The index of the first system that the start or a signal sets emitting, or −1. */
export function firstStartedBy(effect: Effect, signal: string): number {
  return rolesOf(effect).findIndex(({ isFree, startOn }) => isFree && startOn === signal);
}

const hasKeys = (value: MinMaxCurve): value is OneCurve =>
  typeof value === 'object' && ('curve' in value || 'minCurve' in value);

const meshLoops = ({ dissolve: { amount, mask } }: EffectMesh): boolean =>
  mask === '' && hasKeys(amount) && (amount.postWrapMode ?? 'clamp') !== 'clamp';

/** Whether it goes on until it is stopped. */
export function loops(effect: Effect): boolean {
  return rolesOf(effect).some(({ system, isFree }) => isFree && system.main.loop) || effect.meshes.some(meshLoops);
}

const withAmount = (mesh: EffectMesh, amount: MinMaxCurve, duration = mesh.dissolve.duration): EffectMesh => ({
  ...mesh,
  dissolve: { ...mesh.dissolve, amount, duration },
});

/** A sub-emitter keeps its loop, which lasts only as long as its parent particle. */
function once(effect: Effect): Effect {
  const roles = rolesOf(effect).values();
  const meshes = effect.meshes.map((mesh) =>
    meshLoops(mesh) ? withAmount(mesh, { ...(mesh.dissolve.amount as OneCurve), postWrapMode: 'clamp' }) : mesh,
  );
  return mapSystems({ ...effect, meshes }, (system) => {
    const { isSubEmitter, isStopped } = roles.next().value!;
    const loop = system.main.loop && (isSubEmitter || isStopped);
    return { ...system, main: { ...system.main, loop, ringBufferMode: 'disabled' } };
  });
}

/** Until the chosen systems have run their durations, and their particles and those of their sub-emitters have gone. */
function secondsOf(effect: Effect, chosen: readonly boolean[]): number {
  const all = allSystems(effect);
  const links = linksOf(all);
  const deaths = all.map(() => -Infinity);
  const ends = parentsFirst(all, links).map((index) => {
    const { system } = all[index];
    const [delay, speed] = [largestValue(system.main.startDelay), system.main.simulationSpeed || 1];
    const parents = deaths.filter((_, parent) => links[parent].subEmitters.includes(index));
    const lastBirth = chosen[index] ? (delay + lastBirthOf(system)) / speed : Math.max(...parents);
    deaths[index] = lastBirth + shownLife(system) / speed;
    return Math.max(deaths[index], chosen[index] ? (delay + system.main.duration) / speed : 0);
  });
  return Math.max(0, ...ends);
}

/** It emits as before, and then rests until the period is over. */
function repeatedEvery(seconds: number, system: System): System {
  const { main, emission, homing } = system;
  const duration = Math.min(Math.max(seconds * main.simulationSpeed, main.duration), limits.magnitude);
  const span = main.duration / duration;
  const overDuration = Object.entries(mainModule.fields).flatMap(([name, { kind }]): [string, unknown][] => {
    const value = main[name as keyof typeof main];
    if (kind === 'gradient') return [[name, retimedColor(value as MinMaxGradient, span)]];
    return kind === 'curve' && name !== 'startDelay' ? [[name, retimed(value as MinMaxCurve, span)]] : [];
  });
  const bursts = emission.bursts.flatMap((burst) => {
    const fitting = Math.ceil((main.duration - burst.time) / burst.repeatInterval - 1e-9);
    const cycleCount = Math.min(burst.cycleCount || limits.magnitude, fitting);
    return cycleCount > 0 ? { ...burst, cycleCount, count: retimed(burst.count, span) } : [];
  });
  return {
    ...system,
    main: { ...main, ...Object.fromEntries(overDuration), duration, loop: true, prewarm: false },
    emission: {
      ...emission,
      rateOverTime: endingAt(emission.rateOverTime, span),
      rateOverDistance: endingAt(emission.rateOverDistance, span),
      bursts,
    },
    homing: { ...homing, delay: retimed(homing.delay, span), duration: retimed(homing.duration, span) },
  };
}

function meshRepeatedEvery(seconds: number, mesh: EffectMesh): EffectMesh {
  const held = trimmed(retimed(mesh.dissolve.amount, mesh.dissolve.duration / seconds) as OneCurve);
  return withAmount(mesh, { ...held, postWrapMode: 'loop' }, seconds);
}

const isStream = ({ main, emission }: System): boolean =>
  main.startDelay === 0 && emission.bursts.length === 0 && most(emission.rateOverTime, emission.rateOverDistance) > 0;

/** Streams just go on. Anything else starts again, all together, when its last particle has gone. */
function looped(effect: Effect): Effect {
  const roles = rolesOf(effect);
  const chosen = roles.map(({ system, isFree, startOn }) => isFree && !startOn && !system.main.loop);
  const dissolving = effect.meshes.filter((mesh) => hasKeys(mesh.dissolve.amount) && !meshLoops(mesh));
  const goesOn = dissolving.length === 0 && roles.every(({ system }, i) => !chosen[i] || isStream(system));
  const seconds = Math.max(secondsOf(effect, chosen), ...dissolving.map(({ dissolve }) => dissolve.duration));
  const meshes = effect.meshes.map((mesh) => (dissolving.includes(mesh) ? meshRepeatedEvery(seconds, mesh) : mesh));
  let index = 0;
  return mapSystems({ ...effect, meshes }, (system) => {
    if (!chosen[index++]) return system;
    return goesOn
      ? { ...system, main: { ...system.main, loop: true, prewarm: false } }
      : repeatedEvery(seconds, system);
  });
}

export function withPlayback(effect: Effect, playback: Playback | undefined): Effect {
  return playback === undefined ? effect : playback === 'loop' ? looped(effect) : once(effect);
}
