import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { sharedRecordOf } from '../../../modules/compiler/draw-record';
import type { Backend } from '../../../modules/format/effect';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { compareSystems } from '../../../modules/simulation/compare';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { writeRecords } from '../../../modules/simulation/draw-list';
import { tunePlan } from '../../../modules/simulation/plan/compilation';
import { drawsBeams, drawsParticles, drawsRingPieces } from '../../../modules/stack/render-modes/render-modes';
import { fakeScene } from '../../support/fake-engine';
import { randomSystem, randomWorld } from '../../support/random-effects';
import { randomParameters, randomScriptedSystem } from '../../support/random-expressions';
import { recordsOf } from '../../support/records';
import { burstOf, expectClose, handlesOf, keys, type Player, useSimulations } from '../../support/simulation';

const { create } = useSimulations();
const assets = new AssetLibrary(() => Promise.reject(new Error('absent')), babylonModels);

afterEach(() => void vi.restoreAllMocks());

/** A general player and a tuned one, both of which move, turn and are mirrored. */
async function pairOf(systems: object, top: object = {}, general: Backend = 'cpu') {
  const pair = ([general, 'cpu'] as const).map((backend) => {
    let time = 0;
    const locate = ({ values }: any) => {
      time += 0.02;
      values.set([Math.sin(time), 0, time, 0, Math.sin(time), 0, Math.cos(time), -1, 1.5, 1]);
    };
    return create(backend, systems, top, { world: randomWorld, assets, locate });
  });
  await tunePlan(pair[1].plan, 2000);
  for (const player of pair) player.play();
  return pair;
}

function sharedRecords({ systems, frame }: Player) {
  frame.prepareToDraw();
  return systems.flatMap((each) => {
    const { program, system } = each;
    if (!drawsParticles(system) || drawsBeams(system) || drawsRingPieces(system)) return [];
    const { kernel, words } = sharedRecordOf(program, system);
    const records = CpuExecutor.shared().createStream('records', words);
    writeRecords(each, false, kernel, undefined, undefined as never, records, 1);
    const written = [...records.view()];
    records.dispose();
    return written;
  });
}

/** A trail's width shares its word with the row, which is 0 or 1 here. */
const withoutSignOfZero = (word: number) => ((word & ~1) === 1 << 31 ? word & 1 : word);

/** Its particles and what is drawn of them, as text, in which the two zeros are equal. */
async function textOf(player: Player) {
  const trails = player.systems.map(async ({ trails }, i) => (trails ? (await recordsOf(player, i, true)).words : []));
  const words = [sharedRecords(player), ...(await Promise.all(trails))].flatMap((list) => [...list]);
  return JSON.stringify([await player.read(), words.map(withoutSignOfZero)]);
}

/** Gives how many particles it has compared. */
async function expectSameAfter(seconds: number, pair: Player[]) {
  for (const player of pair) player.advance(seconds);
  const [general, tuned] = [await textOf(pair[0]), await textOf(pair[1])];
  if (general !== tuned) expect(JSON.parse(tuned)).toEqual(JSON.parse(general));
  return pair[1].alive;
}

/** How many of the jobs of one step run a tuned kernel, and how many do not. */
function jobsOfStep(step: () => void) {
  const run = vi.spyOn(CpuExecutor.shared(), 'run');
  step();
  const isTuned = run.mock.calls.map(([kernel, settings]) => !!settings.kernels?.has(kernel));
  run.mockRestore();
  return { tuned: isTuned.filter(Boolean).length, general: isTuned.filter((is) => !is).length };
}

it.each([
  ['stacks', randomSystem, {}],
  ['scripts', randomScriptedSystem, { parameters: randomParameters }],
])('gives the same particles and draw records as the general kernels, for random %s', async (_, systems, top) => {
  let [alive, tunedJobs] = [0, 0];
  for (const [seed, system] of fc.sample<any>(systems, 16).entries()) {
    const emission = { ...system.emission, enabled: true, rateOverTime: 60 };
    const pair = await pairOf({ ...system, emission }, { ...top, seed, step: 1 / 30 });
    for (const seconds of [0.11, 0.4, 1.3]) alive += await expectSameAfter(seconds, pair);
    tunedJobs += jobsOfStep(() => pair[1].run(1)).tuned;
  }
  expect(alive).toBeGreaterThan(500);
  expect(tunedJobs).toBeGreaterThan(16);
});

it.each(['fireworks', 'hit-spark', 'portal'])('does so for the preset %s', async (name) => {
  const { systems, seed } = JSON.parse(readFileSync(`test/released/1/presets/${name}.vfx`, 'utf8'));
  const pair = await pairOf(systems, { seed });
  let alive = 0;
  for (const seconds of [0.105, 0.3, 1.4]) alive += await expectSameAfter(seconds, pair);
  expect(alive).toBeGreaterThan(50);
});

it('gives the particles of the GPU back end', async () => {
  const curve = keys([0, 1], [0.3, -2], [1, 3]);
  const system = {
    main: { startLifetime: { min: 0.5, max: 1 }, gravityModifier: 1, simulationSpace: 'world' },
    emission: { rateOverTime: 90 },
    forceOverLifetime: { x: { curve } },
    limitVelocityOverLifetime: { limit: 4, dampen: 0.3 },
    rotationOverLifetime: { z: { curve, multiplier: 90 } },
    sizeOverLifetime: {},
  };
  const pair = await pairOf(system, { step: 1 / 30 }, 'gpu');
  for (const seconds of [0.3, 0.9]) {
    for (const player of pair) player.advance(seconds);
    const [onGpu, tuned] = await Promise.all(pair.map((player) => player.state()));
    expect(tuned.alive).toBeGreaterThan(20);
    expect(compareSystems(tuned, onGpu)).toMatchObject({ unmatched: 0, agrees: true, largest: { position: 0 } });
  }
  expect(jobsOfStep(() => pair[1].run(1))).toEqual({ tuned: 2, general: 0 });
});

it('gives the closed forms of a fall, a force, a spin and a curve', async () => {
  const player = create('cpu', {
    main: { loop: false, startLifetime: 2, startSpeed: 3, startSize: 0.5, gravityModifier: 1 },
    emission: burstOf(5),
    shape: { enabled: false },
    forceOverLifetime: { x: 4 },
    rotationOverLifetime: { z: 30 },
    sizeOverLifetime: { size: { curve: keys([0, 1], [0.25, 3], [1, 0]) } },
  });
  await tunePlan(player.plan, 2000);
  player.play();
  // One birth, and an update in each step.
  expect(jobsOfStep(() => player.run(60))).toEqual({ tuned: 61, general: 0 });
  const particles = await player.particles();
  expect(particles).toHaveLength(5);
  for (const { age, position, velocity, size, rotation } of particles) {
    expectClose([age, rotation[2], size[0]], [1, 30, 0.5 * 2], 1e-3);
    expectClose(velocity, [4, -9.81, 3], 1e-3);
    // A step moves by the velocity at its end, which adds a·h·t/2.
    expectClose(position, [2 * (1 + 1 / 60), -4.905 * (1 + 1 / 60), 3], 1e-3);
  }
});

/** Every particle has the same life, size and colour, which tuned kernels therefore do not read. */
const alike = {
  main: { startLifetime: 1, startSize: 0.5, startColor: [1, 0.5, 0, 1], gravityModifier: 1 },
  emission: { rateOverTime: 90 },
  sizeOverLifetime: {},
};

it('keeps the values of particles from emit', async () => {
  const pair = await pairOf(alike);
  await expectSameAfter(0.2, pair);
  expect(jobsOfStep(() => pair.forEach((player) => player.run(1)))).toEqual({ tuned: 2, general: 2 });
  for (const player of pair) player.emit(0, { startLifetime: 3, startSize: 2, startColor: [0, 0, 1, 1] }, 5);
  for (const player of pair) player.stop();
  await expectSameAfter(0.1, pair);
  expect(await expectSameAfter(1.5, pair)).toBe(5);
});

it('keeps those of particles from before an edit that has been undone, and is tuned again after a restart', async () => {
  const pair = await pairOf(alike);
  const effects = pair.map(({ effect }) => effect);
  for (const player of pair) Object.assign(handlesOf(player)[0].main, { startLifetime: 3, startSize: 2 });
  await expectSameAfter(0.2, pair);
  pair.forEach((player, i) => player.update(effects[i]));
  expect(pair[1].plan.systems[0].tuned.kernels).toBeDefined();
  expect(await expectSameAfter(1.5, pair)).toBeGreaterThan(100);
  pair[1].restart();
  expect(jobsOfStep(() => pair[1].run(2))).toEqual({ tuned: 4, general: 0 });
});

it('prewarms alike where a loop is so long that it takes longer steps', async () => {
  const main = { ...alike.main, duration: 2000, startLifetime: 1000, prewarm: true };
  const pair = await pairOf({ ...alike, main, emission: { rateOverTime: 0.1 } });
  expect(await expectSameAfter(0.1, pair)).toBeGreaterThan(90);
});

it('tunes a large effect as it loads, and a small one once many are preloaded', async () => {
  const sceneWith = async (rateOverTime: number) => {
    const scene = fakeScene();
    const prefab = await scene.load({ ...alike, main: { maxParticles: 50_000 }, emission: { rateOverTime } });
    return { prefab, isTuned: () => jobsOfStep(() => scene.frame(10)).tuned > 0 };
  };
  const [large, small] = [await sceneWith(5000), await sceneWith(10)];
  await small.prefab.preload(2);
  for (const { prefab } of [large, small]) prefab.spawn();
  expect([large.isTuned(), small.isTuned()]).toEqual([true, false]);
  await small.prefab.preload(40);
  expect(small.isTuned()).toBe(true);
});

it('loads, preloads and plays an effect whose tuned kernels do not compile, with a warning', async () => {
  const { compile } = CpuExecutor.prototype;
  vi.spyOn(CpuExecutor.prototype, 'compile').mockImplementation(async function (this: CpuExecutor, shapes) {
    if (shapes.some(({ kernel }) => kernel !== 'sort' && kernel.reorder)) throw new Error('The function is too large.');
    return compile.call(this, shapes);
  });
  const scene = fakeScene();
  const prefab = await scene.load({ main: { maxParticles: 50_000 }, emission: burstOf(3000) });
  await prefab.preload(2);
  const instance = prefab.spawn();
  expect(jobsOfStep(() => scene.frame(10)).tuned).toBe(0);
  expect(instance.alive).toBe(3000);
  expect(scene.warnings).toEqual(Array(2).fill(expect.stringMatching(/could not be tuned.*The function is too large/)));
});
