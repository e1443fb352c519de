/** Things that a game does now and then, each timed by the wall clock. */
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Backend, EffectInstance, SystemHandle } from 'kunai-vfx';
import { median } from '../workload';
import { counts, isLeftOut, resetCounts } from './counters';
import type { Crowd } from './crowds';
import { scatter } from './places';
import type { Stage } from './stage';

/** Stops instances and plays frames until all of them are back in the pool. */
async function putBack(stage: Stage, instances: EffectInstance[]) {
  let left = instances.length;
  for (const instance of instances) {
    instance.onFinished(() => left--);
    instance.stop();
    instance.clear();
  }
  for (let frame = 0; left > 0; frame++) {
    if (frame === 600) throw new Error('A stopped instance did not finish.');
    await stage.timeEach(1);
  }
}

/** The mean call of `spawn` in milliseconds, with every instance from the pool: just after `preload`, and once warm. */
export async function pooledSpawn(stage: Stage, { urls, count }: Crowd) {
  const prefabs = await Promise.all(urls.map((url) => stage.load(url)));
  const each = Math.ceil(count / urls.length);
  for (const prefab of prefabs) await prefab.preload(each);
  isLeftOut.draws = true;
  const options = scatter(count).map((position) => ({ position }));
  const times = [];
  for (let round = 0; round < 25; round++) {
    if (prefabs.some(({ pooled }) => pooled < each)) throw new Error('A pool did not fill again.');
    const start = performance.now();
    const instances = options.map((option, index) => prefabs[index % prefabs.length].spawn(option));
    times.push((performance.now() - start) / count);
    await stage.timeEach(3);
    await putBack(stage, instances);
  }
  return { first: times[0], warm: median(times.slice(10)) };
}

/** The worst frame from a pooled spawn until the effect has played for half a second, as the median of some spawns. */
export async function prewarm(stage: Stage, { url }: { url: string }) {
  const prefab = await stage.load(url, 'cpu');
  await prefab.preload(1);
  isLeftOut.draws = true;
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    let instance: EffectInstance | undefined;
    const times = await stage.timeEach(1, () => (instance = prefab.spawn()));
    for (const start = instance!.time; instance!.time < start + 0.5;) {
      if (times.length > 1000) throw new Error(`${url} did not start to play.`);
      times.push(...(await stage.timeEach(1)));
    }
    rounds.push({ worst: Math.max(...times), playing: median(times.slice(-15)), frames: times.length });
    await putBack(stage, [instance!]);
  }
  return rounds.toSorted((a, b) => a.worst - b.worst)[2];
}

/** Makes one write to each instance's first system. `turn` counts the frames that have had writes. */
type Writes = (systems: SystemHandle[], frame: number, turn: number) => void;

/** What a write adds to the game's time, with the frames that follow it, and how many instances lose their bounds. */
async function timeWrites(stage: Stage, { urls: [url], count }: Crowd, writes: Writes) {
  const prefab = await stage.load(url);
  await prefab.preload(count);
  isLeftOut.draws = true;
  const instances = scatter(count).map((position) => prefab.spawn({ position }));
  const systems = instances.map(({ systems }) => systems[0]);
  await stage.timeEach(120);
  if (!instances.every(({ radius }) => Number.isFinite(radius))) throw new Error(`${url} has no bounds to keep.`);
  const calls: number[] = [];
  const write = (frame: number) => {
    const start = performance.now();
    writes(systems, frame, calls.length);
    calls.push(performance.now() - start);
  };
  const added = [];
  const total = (times: number[]) => times.reduce((sum, time) => sum + time);
  for (let round = 0; round < 15; round++)
    added.push((total(await stage.timeEach(6, write)) - total(await stage.timeEach(6))) / 6);
  return {
    call: median(calls.slice(30)) / count,
    withFrame: median(added.slice(5)) / count,
    unbounded: instances.filter(({ radius }) => !Number.isFinite(radius)).length,
  };
}

export function fieldWrites(stage: Stage, crowd: Crowd) {
  return timeWrites(stage, crowd, (systems, frame, turn) => {
    const value = 1 + Math.sin(turn) / 10;
    for (const { main, emission } of systems) {
      if (frame % 3 === 0) main.startSpeed = value;
      else if (frame % 3 === 1) emission.rateOverTime = 20 * value;
      else main.startColor = [1, value / 2, 0.2, 1];
    }
  });
}

const keys = (value: number) => [0, 0.5, 1].map((time) => ({ time, value: value * (1 - time) }));

/** `value` rises from 0.5 towards 1, so bounds grow with it. */
const otherWrites = {
  'A rising speed': ({ main }, value) => (main.startSpeed = value),
  'A random size': ({ main }, value) => (main.startSize = { min: value / 2, max: value }),
  "A shape's radius": ({ shape }, value) => (shape.radius = value),
  'A curve': ({ sizeOverLifetime }, value) => (sizeOverLifetime.size = { curve: keys(value) }),
  'A gradient': ({ colorOverLifetime }, value) => {
    const alphas = keys(value).map(({ time, value }) => ({ time, alpha: value }));
    colorOverLifetime.color = { gradient: { colors: [{ time: 0, color: [1, value, 0] }], alphas } };
  },
  'A toggle': ({ main }) => (main.prewarm = !main.prewarm),
  "A material's intensity": ({ material }, value) => (material.intensity = value),
  "A renderer's pivot": ({ renderer }, value) => (renderer.pivot = [0, value, 0]),
} satisfies Record<string, (system: SystemHandle, value: number) => unknown>;

export const listWrites = () => Object.keys(otherWrites) as OtherWrite[];

type OtherWrite = keyof typeof otherWrites;

/** No two instances get the same value. */
export function otherWrite(stage: Stage, { write, ...crowd }: Crowd & { write: OtherWrite }) {
  return timeWrites(stage, crowd, (systems, _, turn) =>
    systems.forEach((system, i) => otherWrites[write](system, 0.5 + (turn + i / systems.length) / 200)),
  );
}

/** Lit meshes of both kinds, whose materials an effect's lights and passes could make Babylon compile again. */
async function addScenery(stage: Stage) {
  const { scene } = stage;
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.3;
  CreateGround('ground', { width: 40, height: 40 }, scene).material = new StandardMaterial('ground', scene);
  CreateBox('crate', { size: 2 }, scene).material = new PBRMaterial('crate', scene);
  await scene.whenReadyAsync();
  await stage.timeEach(10);
}

interface FirstSpawn {
  urls: string[];
  backend: Backend;
  preloads: boolean;
  /** How long each effect plays before the next is spawned. */
  frames: number;
}

/**
 * Spawns each effect for the first time, and gives all that is compiled from then on, the worst frame, and the longest
 * wait for an effect's first particle. It goes on until all of them have played.
 */
export async function firstSpawn(stage: Stage, { urls, backend, preloads, frames }: FirstSpawn) {
  await addScenery(stage);
  const start = performance.now();
  const prefabs = await Promise.all(urls.map((url) => stage.load(url, backend)));
  if (preloads) await Promise.all(prefabs.map((prefab) => prefab.preload(1)));
  const loading = performance.now() - start;
  isLeftOut.draws = true;
  resetCounts();
  const places = scatter(prefabs.length);
  const waiting = new Map<EffectInstance, number>();
  const times = [];
  let longestWait = 0;
  for (let frame = 0, end = frames * prefabs.length; frame < end; frame++) {
    const prefab = frame % frames === 0 ? prefabs[frame / frames] : undefined;
    // As the battle's do, they move, which some of their emission needs.
    for (const instance of waiting.keys()) instance.root.position.x += 0.03;
    const spawn = () => prefab && waiting.set(prefab.spawn({ position: places[frame / frames] }), performance.now());
    times.push(...(await stage.timeEach(1, spawn)));
    for (const [instance, since] of waiting) {
      end = Math.max(end, frame + 4 * frames);
      longestWait = Math.max(longestWait, performance.now() - since);
      if (instance.alive > 0) waiting.delete(instance);
    }
    if (longestWait > 300_000) throw new Error('An effect showed no particle in five minutes.');
  }
  return { loading, longestWait, worst: times.reduce((a, b) => Math.max(a, b)), ...counts };
}
