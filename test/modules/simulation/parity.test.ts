import fc from 'fast-check';
import { expect, it } from 'vitest';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { compareSystems } from '../../../modules/simulation/compare';
import { stackEntries } from '../../../modules/stack/stack';
import { randomSystem, randomWorld } from '../../support/random-effects';
import { backends, type Player, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

/** Equal bit for bit, which is more than the 1 mm and 1/255 that `compare` asks for. Returns how many are alive. */
async function expectSame([cpu, gpu]: Player[]) {
  const [onCpu, onGpu] = [await cpu.read(), await gpu.read()];
  const [cpuText, gpuText] = [JSON.stringify(onCpu), JSON.stringify(onGpu)];
  if (cpuText !== gpuText) expect(onGpu).toEqual(onCpu);
  expect(cpuText, 'JSON writes NaN and infinities as null').not.toMatch(/[:,[]null/);
  return onCpu.reduce((sum, { alive }) => sum + alive, 0);
}

it('holds the same particles at each of 600 steps, while full and on the move', async () => {
  const system = {
    main: {
      startLifetime: { min: 0.2, max: 2 },
      startColor: { min: [1, 0, 0, 1], max: [0, 1, 1, 0] },
      gravityModifier: 1,
      simulationSpace: 'world',
      maxParticles: 300,
    },
    emission: { rateOverTime: 200, rateOverDistance: 10, bursts: [{ count: 250, cycleCount: 0, repeatInterval: 1.7 }] },
    shape: { shapeType: 'donut' },
    sizeOverLifetime: {},
  };
  let time = 0;
  const locate = ({ values }: any) => values.set([Math.sin(time), 0, time, 0, Math.sin(time), 0, Math.cos(time)]);
  const players = backends.map((backend) => play(backend, system, {}, { locate }));
  const counts = [];
  for (let step = 0; step < 600; step++) {
    time += 1 / 60;
    counts.push(await expectSame(players.map((player) => player.run(1))));
  }
  expect(Math.max(...counts)).toBe(300);
});

it('agrees on random stacks, which between them use every module on living particles', async () => {
  const assets = new AssetLibrary(() => Promise.reject(new Error('absent')), babylonModels);
  let alive = 0;
  const unused = new Set(stackEntries.map(([name]) => name));
  const compare = async (system: object, seed: number) => {
    const players = backends.map((backend) =>
      play(backend, system, { seed, step: 1 / 30 }, { world: randomWorld, assets }),
    );
    for (let round = 0; round < 4; round++) {
      for (const player of players) player.emit(0, {}, 40);
      // Soon after the emit too, since some stacks kill quickly.
      for (const steps of [2, 13]) alive += await expectSame(players.map((player) => player.run(steps)));
      for (const { system, particles } of players[0].systems)
        for (const name of unused) if (system[name].enabled && particles.status.count > 0) unused.delete(name);
    }
  };
  await fc.assert(fc.asyncProperty(randomSystem, fc.nat(), compare), { seed: 1, numRuns: 8, endOnFailure: true });
  // A stack takes long to compile, so of the further ones only those that bring missing modules are played.
  for (const system of fc.sample(randomSystem, { seed: 2, numRuns: 100 }))
    if (unused.size > 0 && [...unused].slice(0, 3).every((name) => system[name].enabled)) await compare(system, 0);
  expect(alive).toBeGreaterThan(500);
  expect([...unused]).toEqual([]);
}, 900_000);

it('tells a difference of ids, or of more than a millimetre, from agreement', async () => {
  const state = await play('cpu', { emission: {} }).run(30).state();
  const changed = (change: object) => ({
    ...state,
    particles: [{ ...state.particles[0], ...change }, ...state.particles.slice(1)],
  });
  const moved = (by: number) => changed({ position: state.particles[0].position.map((value) => value + by) });
  expect(compareSystems(state, moved(0.0005)).agrees).toBe(true);
  expect(compareSystems(state, moved(0.002)).agrees).toBe(false);
  expect(compareSystems(state, moved(NaN)).agrees).toBe(false);
  expect(compareSystems(state, changed({ id: -1 }))).toMatchObject({ agrees: false, unmatched: 2 });
});
