/** Loads that rows on both graphics APIs play. */
import type { Backend } from 'kunai-vfx';
import { workloadFile } from '../workload';
import type { Crowd } from './crowds';
import { callOf, type Line, type Race } from './race';

const battlePresets = [
  'hit-spark',
  'footstep-dust',
  'pickup-sparkle',
  'explosion',
  'fireball',
  'campfire',
  'magic-aura',
  'portal',
  'fireworks',
  'ground-fog',
];

/** A software adapter takes seconds to compile each effect. */
const battleUrls = (race: Race) => race.presets(...battlePresets.slice(0, race.flags['dry-run'] ? 2 : undefined));

export const battle = (race: Race, count: number, backend: Backend) =>
  callOf('crowds', 'crowd', {
    urls: battleUrls(race),
    count,
    backend,
    radius: 2,
    startFrames: race.flags['dry-run'] ? 1 : 60,
  });

const combatPresets = [
  'sword-slash',
  'blade-trail',
  'chain-lightning',
  'laser',
  'shield',
  'muzzle-flash',
  'heal',
  'cel-explosion',
  'ground-telegraph',
];

const battleOf = (race: Race, count: number, names: string[]) =>
  callOf('crowds', 'crowd', { ...(battle(race, count, 'cpu')[2] as Crowd), urls: race.todaysPresets(...names) });

export const combat = (race: Race, count: number) => battleOf(race, count, combatPresets);
export const todaysBattle = (race: Race, count: number) => battleOf(race, count, battlePresets);

/** Systems of the workload, each with this many particles. */
export function plainSystems(race: Race, count: number, particles: number, backend: Backend, changes = {}) {
  const url = race.files.addFile('plain.vfx', JSON.stringify(workloadFile(particles, false, changes)));
  return callOf('crowds', 'crowd', { urls: [url], count, backend, startFrames: 1 });
}

/** The battle's effects in a lit scene, with `preload` and without. Only WebGPU tells when a frame waits for a pipeline. */
export async function firstSpawns(race: Race, backend: Backend, api: 'webgl2' | 'webgpu'): Promise<Line[]> {
  const options = { urls: battleUrls(race), backend, frames: race.flags['dry-run'] ? 3 : 30 };
  const ready = await race.trial(callOf('trials', 'firstSpawn', { ...options, preloads: true }));
  const cold = await race.trial(callOf('trials', 'firstSpawn', { ...options, preloads: false }));
  const count = (name: string, value?: number, most?: number) => ({ name, value, most, isCount: true });
  return [
    { name: 'Loading and preload, ms', value: ready.loading },
    count('After preload: shaders compiled', ready.shaders, 0),
    count('After preload: pipelines or programs made', ready.pipelines, 0),
    count('After preload: WebAssembly modules compiled', ready.modules, 0),
    { name: 'After preload: worst frame, ms', value: ready.worst },
    { name: 'After preload: longest wait for a particle, ms', value: ready.longestWait },
    { name: 'Loading alone, ms', value: cold.loading },
    count('Without preload: pipelines or programs made', cold.pipelines),
    count('Without preload: pipelines that a frame waited for', api === 'webgpu' ? cold.waitedFor : undefined, 0),
    count('Without preload: WebAssembly modules compiled', cold.modules),
    { name: 'Without preload: worst frame, ms', value: cold.worst },
    { name: 'Without preload: longest wait for a particle, ms', value: cold.longestWait },
  ];
}
