import { describe, expect, it } from 'vitest';
import type { Finish } from '../../../modules/simulation/results';
import { backends, burstOf, expectClose, keys, mean, share, useSimulations } from '../../support/simulation';

const { create, play, device } = useSimulations();

const fountain = {
  main: {
    duration: 0.7,
    startLifetime: { min: 0.3, max: 1.5 },
    startSpeed: { min: 1, max: 6 },
    gravityModifier: 1,
    simulationSpace: 'world',
  },
  emission: {
    rateOverTime: { min: 50, max: 150 },
    rateOverDistance: 7,
    bursts: [{ time: 0.1, count: 9, cycleCount: 0, repeatInterval: 0.13, probability: 0.6 }],
  },
  shape: {},
  sizeOverLifetime: {},
};

describe.each(backends)('on the %s', (backend) => {
  it('changes velocity first and position second', async () => {
    const player = play(
      backend,
      { main: { startSpeed: 0, gravityModifier: 9.8 / 9.81 }, emission: burstOf(1) },
      { step: 0.1 },
    );
    const heights = [];
    for (let i = 0; i < 4; i++) heights.push((await player.run(1).particles())[0].position[1]);
    expectClose(heights, [-0.098, -0.294, -0.588, -0.98]);
  });

  it('derives size and alpha from age', async () => {
    const player = play(backend, {
      main: { startLifetime: 1 },
      emission: burstOf(1),
      sizeOverLifetime: { size: { curve: keys([0, 0.2], [1, 1]) } },
      colorOverLifetime: {
        color: {
          gradient: {
            colors: [{ time: 0, color: [1, 1, 1] }],
            alphas: [
              { time: 0, alpha: 1 },
              { time: 1, alpha: 0 },
            ],
          },
        },
      },
    });
    for (const expected of [
      [0.25, 0.4, 0.75],
      [0.5, 0.6, 0.5],
      [0.75, 0.8, 0.25],
    ]) {
      const [{ age, size, color }] = await player.run(15).particles();
      expectClose([age, size[0], color[3]], expected);
    }
  });

  it('holds rate × lifetime, and is empty one lifetime after a stop', async () => {
    const player = play(backend, { main: { startLifetime: 0.3 }, emission: { rateOverTime: 1000 } }).run(18);
    for (let i = 0; i < 30; i++) expect(Math.abs((await player.run(1).state()).alive - 300)).toBeLessThanOrEqual(1);
    player.stop();
    expect((await player.run(17).state()).alive).toBeGreaterThan(0);
    expect((await player.run(1).state()).alive).toBe(0);
  });

  it.each([true, false])('emits with overrides at once, with Emission enabled: %s', async (enabled) => {
    const player = play(backend, {
      main: { startLifetime: 7, startRotation: 30 },
      emission: { enabled, rateOverTime: 60 },
      shape: {},
    });
    player.emit(0, { position: [1, 2, 3], startSize: 0.25, velocity: [0, 4, 0], startColor: [1, 0.9, 0.2, 0.5] }, 12);
    const particles = await player.particles();
    expect(particles).toHaveLength(12);
    for (const { position, size, velocity, color, lifetime, rotation, age } of particles) {
      expectClose(
        [...position, ...size, ...velocity, ...color],
        [1, 2, 3, 0.25, 0.25, 0.25, 0, 4, 0, 1, 0.9, 0.2, 0.5],
      );
      expectClose([lifetime, rotation[2], age], [7, 30, 0]);
    }
    const later = await player.run(30).particles();
    expect(later).toHaveLength(enabled ? 42 : 12);
    expect(later.slice(12).every(({ size }) => size[0] === 1)).toBe(true);
  });

  it('keeps both of two emits a step apart', async () => {
    const player = play(backend, { emission: { rateOverTime: 0 } });
    player.emit(0, {}, 100);
    player.run(1).emit(0, {}, 100);
    expect(new Set((await player.particles()).map(({ id }) => id)).size).toBe(200);
  });

  it('fires every cycle of a burst in every loop, also just before the loop ends', async () => {
    const main = { duration: 1, startLifetime: 0.1 };
    const player = play(backend, [
      { main, emission: { rateOverTime: 0, bursts: [{ count: 10, cycleCount: 3, repeatInterval: 0.2 }] } },
      { main, emission: { rateOverTime: 0, bursts: [{ time: 0.99, count: 1 }] } },
    ]);
    expect((await player.run(600).read()).map(({ born }) => born)).toEqual([300, 10]);
  });

  it('replays a one-shot as soon as it ends, and reports each end once', async () => {
    const player = create(backend, {
      main: { loop: false, duration: 0.1, startLifetime: 0.25 },
      emission: burstOf(40),
    });
    const finishes: (Finish & { late: number })[] = [];
    let playedAt = 0;
    player.onFinished = (finish) => {
      finishes.push({ ...finish, late: player.steps - playedAt - finish.step });
      playedAt = player.steps;
      if (finishes.length < 20) player.play();
    };
    player.play();
    for (let frame = 0; frame < 400; frame++) {
      player.run(1);
      await device().queue.onSubmittedWorkDone();
    }
    expect(finishes.map(({ step }) => step)).toEqual(Array(20).fill(15));
    expect(Math.max(...finishes.map(({ late }) => late))).toBeLessThanOrEqual(backend === 'gpu' ? 3 : 0);
    expect(await player.state()).toMatchObject({ born: 800, alive: 0 });
  });

  it('reaches the same state at 24, 60 and 144 frames a second', async () => {
    const states = [];
    for (const fps of [24, 60, 144]) {
      const player = play(backend, fountain);
      for (let frame = 0; frame < 2 * fps; frame++) player.advance(1 / fps);
      expect(player.steps).toBe(120);
      states.push(await player.state());
    }
    expect(states[0].alive).toBeGreaterThan(50);
    expect(states[1]).toEqual(states[0]);
    expect(states[2]).toEqual(states[0]);
  });

  it('seeks eight systems to the state of playing', async () => {
    const systems = Array.from({ length: 8 }, (_, i) => ({ ...fountain, name: `System ${i}` }));
    const played = await play(backend, systems).run(180).read();
    const player = create(backend, systems);
    for (const time of [3, 0.5, 3]) player.seek(time);
    expect(await player.read()).toEqual(played);
    expect(played[0].particles).not.toEqual(played[1].particles);
  });

  it('fills a sphere evenly, with uncorrelated start values', async () => {
    const range = { min: 1, max: 2 };
    const main = { startLifetime: range, startSize: range, startSpeed: range, maxParticles: 100_000 };
    const player = play(backend, { main, shape: { shapeType: 'sphere', radius: 2 } });
    player.emit(0, {}, 100_000);
    const particles = await player.particles();
    expectClose([share(particles, ({ position }) => Math.hypot(...position) < 1)], [1 / 8], 0.004);

    const columns = [
      particles.map(({ lifetime }) => lifetime),
      particles.map(({ size }) => size[0]),
      particles.map(({ velocity }) => Math.hypot(...velocity)),
    ];
    // A value even over a range of 1 has a variance of 1/12.
    const correlation = (a: number[], b: number[]) => 12 * mean(a.map((value, i) => (value - 1.5) * (b[i] - 1.5)));
    expectClose(
      columns.map((column) => correlation(column, column)),
      [1, 1, 1],
      0.012,
    );
    expectClose(
      columns.map((column, i) => correlation(column, columns[(i + 1) % 3])),
      [0, 0, 0],
      0.012,
    );
  });
});
