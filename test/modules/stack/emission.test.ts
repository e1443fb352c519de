import { describe, expect, it } from 'vitest';
import { backends, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Emission on the %s', (backend) => {
  it('gives each birth its exact time, and only the rest of the step as its first move', async () => {
    const particles = await play(backend, { main: { startSpeed: 2 }, emission: { rateOverTime: 35 } }, { step: 0.1 })
      .run(2)
      .particles();
    const ages = [1, 2, 3, 4, 5, 6, 7].map((k) => 0.2 - k / 35);
    expectClose(
      particles.map(({ age }) => age),
      ages,
    );
    expectClose(
      particles.map(({ position }) => position[2] / 2),
      ages,
    );
  });

  it('integrates a rate curve over the duration, and ends with it', async () => {
    const emission = { rateOverTime: { curve: keys([0, 0], [1, 1]), multiplier: 100 } };
    const player = play(backend, { main: { duration: 2, loop: false }, emission });
    expect((await player.run(60).state()).born).toBe(25);
    expect((await player.run(120).state()).born).toBe(100);
  });

  it('samples start curves at the moment of birth', async () => {
    const main = { duration: 1, startSize: { curve: keys([0, 0], [1, 8]) } };
    const particles = await play(backend, { main, emission: { rateOverTime: 8 } }, { step: 0.3 })
      .run(3)
      .particles();
    expectClose(
      particles.map(({ size }) => size[0]),
      [1, 2, 3, 4, 5, 6, 7],
    );
  });

  it.each([
    ['time', { rateOverTime: 600 }],
    ['distance', { rateOverTime: 0, rateOverDistance: 10 }],
  ])('spreads births by %s along the path of a fast emitter', async (_, emission) => {
    let x = 0;
    const player = play(
      backend,
      { main: { startSpeed: 0, simulationSpace: 'world' }, emission },
      {},
      { locate: ({ values }) => (values[0] = x) },
    );
    for (let frame = 0; frame < 15; frame++) {
      x += 2;
      player.advance(1 / 30);
    }
    const places = (await player.particles()).map(({ position }) => position[0]);
    expectClose(
      places,
      Array.from({ length: 300 }, (_, i) => (i + 1) / 10),
      1e-4,
    );
  });

  it('counts no distance across a teleport, or between two plays', async () => {
    let x = 0;
    const system = { main: { loop: false, duration: 0.5 }, emission: { rateOverTime: 0, rateOverDistance: 10 } };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) }).run(5);
    x = 100;
    player.teleport();
    player.run(60);
    x = 150;
    player.play();
    expect((await player.run(1).state()).born).toBe(0);
    x = 151;
    expect((await player.run(1).state()).born).toBe(10);
  });

  it('gates each cycle of a burst by its probability', async () => {
    const bursts = [{ count: 3, cycleCount: 0, repeatInterval: 0.001, probability: 0.25 }];
    const { born } = await play(
      backend,
      { main: { startLifetime: 0 }, emission: { rateOverTime: 0, bursts } },
      { step: 0.25 },
    )
      .run(16)
      .state();
    expect(born % 3).toBe(0);
    expectClose([born / 3 / 4000], [0.25], 0.02);
  });

  it('fires no burst at or after the duration, and several loops within one step', async () => {
    const emission = { rateOverTime: 0, bursts: [{ count: 1 }, { time: 0.025, count: 100 }] };
    const particles = await play(backend, { main: { duration: 0.025 }, emission }, { step: 0.1 })
      .run(1)
      .particles();
    expectClose(
      particles.map(({ age }) => age),
      [0.1, 0.075, 0.05, 0.025],
    );
  });
});
