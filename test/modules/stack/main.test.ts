import { describe, expect, it } from 'vitest';
import { backends, burstOf, effectOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { create, play } = useSimulations();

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

  it('waits for its delay once, and not in each loop', async () => {
    const system = { main: { startDelay: 0.25, duration: 0.5 }, emission: burstOf(1) };
    const particles = await play(backend, system, { step: 0.1 }).run(10).particles();
    expectClose(
      particles.map(({ age }) => age),
      [0.75, 0.25],
    );
  });

  it('prewarms only the end of a long loop, to the same particles', async () => {
    const system = { main: { prewarm: true, duration: 1000, startLifetime: 1 }, emission: { rateOverTime: 4 } };
    const { born, particles } = await play(backend, system).state();
    expect(born).toBeLessThan(100);
    expect(particles.map(({ id }) => id)).toEqual([3996, 3997, 3998, 3999]);
    expectClose(
      particles.map(({ age }) => age),
      [0.75, 0.5, 0.25, 0],
    );
  });

  it.each([1, 1.05])('prewarms one loop of %f s, with no delay', async (duration) => {
    const system = { main: { prewarm: true, duration, startDelay: 3 }, emission: { rateOverTime: 4 } };
    const player = play(backend, system, { step: 0.1 });
    const ages = (await player.particles()).map(({ age }) => age);
    expectClose(
      ages,
      [1, 2, 3, 4].map((k) => duration - k / 4),
    );
    expect((await player.run(5).state()).born).toBe(6);
  });

  it.each([
    [2, 8],
    [0.5, 2],
    [0, 0],
  ])('at a speed of %f has %i births in a second, and moves to match', async (simulationSpeed, born) => {
    const particles = await play(backend, { main: { simulationSpeed }, emission: { rateOverTime: 4 } })
      .run(60)
      .particles();
    expectClose(
      particles.map(({ position }) => position[2] / 5),
      Array.from({ length: born }, (_, i) => simulationSpeed - (i + 1) / 4),
    );
  });

  it('starts with a size and a rotation for each axis', async () => {
    const main = {
      ...{ startSize3D: true, startSize: 1, startSizeY: 2, startSizeZ: 3 },
      ...{ startRotation3D: true, startRotationX: 10, startRotationY: 20, startRotation: 30 },
    };
    const [{ size, rotation }] = await play(backend, { main, emission: burstOf(1) })
      .run(1)
      .particles();
    expectClose([...size, ...rotation], [1, 2, 3, 10, 20, 30]);
  });

  it('takes 3D sizes, rotations and spins from emit, and leaves older particles as they are', async () => {
    const player = play(
      backend,
      { main: { startSize: 2, startRotation: 5 }, emission: burstOf(1) },
      { step: 0.25 },
    ).run(1);
    player.emit(0, { startSize3D: [1, 2, 3], rotation3D: [10, 20, 30], angularVelocity3D: [1, 2, 3] }, 1);
    player.emit(0, { angularVelocity: 90 }, 1);
    const particles = await player.run(4).particles();
    expectClose(
      particles.flatMap(({ size, rotation }) => [...size, ...rotation]),
      [
        [2, 2, 2, 0, 0, 5],
        [1, 2, 3, 11, 22, 33],
        [2, 2, 2, 0, 0, 95],
      ].flat(),
    );
  });

  it.each([
    ['hierarchy', 6, 6],
    ['local', 3, 3],
    ['shape', 6, 1],
  ])(
    'with %s scaling has a shape %i times as large, and sizes and speeds %i times',
    async (scalingMode, shapeScale, scale) => {
      const child = {
        transform: { scale: [3, 3, 3] },
        main: { scalingMode, startSpeed: 1 },
        emission: burstOf(1),
        shape: { shapeType: 'sphere', radiusThickness: 0 },
      };
      const parent = { transform: { scale: [2, 2, 2] }, children: [child] };
      const [{ position, size }] = await play(backend, parent, { step: 0.5 }).run(1).particles(1);
      expectClose([Math.hypot(...position), size[0]], [shapeScale + scale / 2, scale]);
    },
  );

  it("is born at its emitter, and then rides on the game's custom space alone", async () => {
    let [x, space] = [2, [1, 0, 0, 0, 0, 0, 1]];
    const system = { main: { startSpeed: 0, simulationSpace: 'custom' }, emission: burstOf(1) };
    const player = play(
      backend,
      system,
      {},
      { locate: ({ values }) => (values[0] = x), locateSpace: ({ values }) => values.set(space) },
    );
    expectClose((await player.run(1).particles())[0].position, [2, 0, 0]);
    [x, space] = [50, [1, 7, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2]];
    expectClose((await player.run(1).particles())[0].position, [1, 7, -1]);
  });

  it('rides on the system that it names as its custom space', async () => {
    const main = { startSpeed: 0, simulationSpace: 'custom', customSimulationSpace: 'Raft' };
    const systems = (y: number) => [
      { main, emission: burstOf(1) },
      { name: 'Raft', transform: { position: [3, y, 0] } },
    ];
    const player = play(backend, systems(0)).run(1);
    player.update(effectOf(systems(4)));
    expectClose((await player.run(1).particles())[0].position, [0, 4, 0]);
  });

  it.each([
    ['pauseUntilReplaced', [1, 1, 0.5, 0]],
    ['loopUntilReplaced', [0.3, 0.6, 0.5, 0]],
  ])('with %s outlasts its lifetime, and replaces the oldest', async (ringBufferMode, lives) => {
    const system = {
      main: { ringBufferMode, ringBufferLoopRange: [0.25, 0.65], maxParticles: 4, startLifetime: 1 },
      emission: { rateOverTime: 2 },
      sizeOverLifetime: {},
    };
    const particles = await play(backend, system, { step: 0.1 }).run(50).particles();
    expect(particles.map(({ id }) => id)).toEqual([6, 7, 8, 9]);
    expectClose(
      particles.map(({ size }) => size[0]),
      lives,
    );
  });

  it('calls back for a system once it and those below it have finished, while others go on', async () => {
    const once = (startLifetime: number) => ({ loop: false, duration: 0.1, startLifetime });
    const child = { main: once(0.5), emission: burstOf(1) };
    const player = create(backend, [
      { emission: {} },
      { main: { ...once(0.2), stopAction: 'callback' }, emission: burstOf(1), children: [child] },
    ]);
    const stopped: number[] = [];
    player.onSystemStopped = (index) => stopped.push(index);
    player.play();
    await player.run(29).read();
    expect(stopped).toEqual([]);
    await expect.poll(() => (player.run(1), stopped)).toEqual([1]);
  });

  it('has the same rate and smoothness after its clock is set ten hours forward', async () => {
    const system = {
      main: { duration: 1, startLifetime: 0.5, startSize: { curve: keys([0, 0], [1, 1]) } },
      emission: { rateOverTime: 70 },
    };
    const [young, old] = [play(backend, system), play(backend, system)];
    old.skip(36_000);
    const [early, late] = await Promise.all(
      [young, old].map(async (player) =>
        (await player.run(47).particles()).flatMap(({ age, position, size }) => [age, position[2], size[0]]),
      ),
    );
    expect(early).toHaveLength(35 * 3);
    expectClose(late, early, 1e-6);
  });
});
