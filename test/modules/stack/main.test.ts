import { describe, expect, it } from 'vitest';
import { backends, burstOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Main on the %s', (backend) => {
  it.each([
    ['local', 3],
    ['world', 0],
  ])('moves %s particles by %i m when the emitter moves 3 m', async (simulationSpace, expected) => {
    let x = 0;
    const system = { main: { startSpeed: 0, simulationSpace }, emission: burstOf(1) };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) }).run(1);
    x = 3;
    expectClose((await player.run(1).particles())[0].position, [expected, 0, 0]);
  });

  it.each(['local', 'world'])(
    'places a %s child by its parents, scales it by itself, and pulls it down the world',
    async (simulationSpace) => {
      const child = {
        transform: { position: [0, 0, 1], rotation: [-90, 0, 0], scale: [3, 3, 3] },
        main: { startSpeed: 1, gravityModifier: 1, simulationSpace },
        emission: burstOf(1),
      };
      const parent = { transform: { position: [1, 2, 3], rotation: [0, 90, 0], scale: [2, 2, 2] }, children: [child] };
      const [{ position, velocity, size }] = await play(backend, parent, { step: 0.5 }).run(1).particles(1);
      expectClose(velocity, [0, 3 - 9.81 / 2, 0]);
      expectClose(position, [3, 2 + velocity[1] / 2, 3]);
      expectClose(size, [3, 3, 3]);
    },
  );

  it.each([0.05, 0.1, 0.3, 0.7, 1.1])('ends a life of %f s at that very step', async (startLifetime) => {
    const player = play(backend, { main: { startLifetime }, emission: burstOf(1) });
    expect((await player.run(Math.round(startLifetime * 60) - 1).state()).alive).toBe(1);
    expect((await player.run(1).state()).alive).toBe(0);
  });

  it('counts a particle with no lifetime as born and never alive', async () => {
    expect(
      await play(backend, { main: { startLifetime: 0 }, emission: burstOf(7) })
        .run(1)
        .state(),
    ).toMatchObject({ born: 7, alive: 0 });
  });

  it('stays finite with odd but legal values', async () => {
    const player = play(backend, {
      transform: { scale: [0, 0, 0] },
      main: { startLifetime: { min: 2, max: 1 }, startSize: 0, gravityModifier: { curve: keys([0.5, 1], [0.5, 2]) } },
      emission: { rateOverTime: { curve: keys([0.3, 60]) } },
      shape: { radius: 0, angle: 90, scale: [0, 0, 0] },
    });
    const particles = await player.run(30).particles();
    expect(particles).toHaveLength(30);
    expect(particles.flatMap((particle) => Object.values(particle).flat()).every(Number.isFinite)).toBe(true);
  });
});
