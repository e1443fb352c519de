import { describe, expect, it } from 'vitest';
import { backends, burstOf, expectClose, keys, mean, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const rms = (values: number[]) => Math.sqrt(mean(values.map((value) => value ** 2)));
const main = { maxParticles: 20_000, startSpeed: 0, startLifetime: 100 };

describe.each(backends)('Noise on the %s', (backend) => {
  /** A particle that `emit` has just made has the field's velocity and has not moved. */
  function scattered(noise: object) {
    const player = play(backend, { main, noise });
    player.emit(0, { position: { min: [-100, -100, -100], max: [100, 100, 100] } }, 20_000);
    return player;
  }
  async function fieldAt(player: ReturnType<typeof play>, places: number[][]) {
    player.clear();
    for (const position of places) player.emit(0, { position } as any, 1);
    return (await player.particles()).map(({ velocity }) => velocity);
  }

  it.each([
    [{ strength: 2 }, 1],
    [{ strength: 2, frequency: 4 }, 1],
    [{ strength: 2, frequency: 4, damping: false }, 4],
    [{ strength: 2, octaveCount: 2 }, Math.hypot(2 / 3, 1 / 3)],
  ])('with %o has no mean, and a root mean square of %f on each axis', async (noise, expected) => {
    const particles = await scattered(noise).particles();
    const axes = [0, 1, 2].map((axis) => particles.map(({ velocity }) => velocity[axis] / expected));
    expectClose(axes.map(rms), [1, 1, 1], 0.05);
    expectClose(axes.map(mean), [0, 0, 0], 0.03);
  });

  it('has no divergence', async () => {
    const reach = 1 / 256;
    const places = Array.from({ length: 30 }, (_, i) =>
      [Math.sin(i), Math.cos(2.3 * i), Math.sin(5.1 * i)].map((part) => 4 * part),
    ).flatMap((center) =>
      [0, 1, 2].flatMap((axis) => [reach, -reach].map((offset) => center.with(axis, center[axis] + offset))),
    );
    const field = await fieldAt(play(backend, { main, noise: { octaveCount: 2 } }), places);
    const slopes = Array.from({ length: 90 }, (_, i) => (field[2 * i][i % 3] - field[2 * i + 1][i % 3]) / (2 * reach));
    const divergences = Array.from({ length: 30 }, (_, i) => slopes[3 * i] + slopes[3 * i + 1] + slopes[3 * i + 2]);
    expect(rms(slopes)).toBeGreaterThan(0.3);
    expect(rms(divergences)).toBeLessThan(1e-3);
  });

  it('scrolls along Z in metres a second, as exactly after ten hours', async () => {
    const player = play(backend, { main, noise: { scrollSpeed: 1.3, octaveCount: 3, octaveScale: 2.1 } });
    for (const seconds of [0, 36_000]) {
      player.skip(seconds);
      const [here, ahead] = await fieldAt(player, [
        [1, 2, 3],
        [1, 2, 3 + 1.3 / 60],
      ]);
      const [later] = await fieldAt(player.run(1), [[1, 2, 3]]);
      expectClose(later, ahead, 2e-4);
      expect(Math.hypot(...later.map((part, i) => part - here[i]))).toBeGreaterThan(2e-3);
    }
  });

  it('remaps each axis, scales it by its strength, and moves, spins and sizes by the amounts', async () => {
    const flat = (value: number) => ({ curve: keys([0, value], [1, value]) });
    const noise = {
      ...{ separateAxes: true, remapEnabled: true, remap: flat(0.5), remapY: flat(-1), remapZ: flat(1) },
      ...{ strength: 1, strengthY: 2, strengthZ: 3, positionAmount: 2, rotationAmount: 10, sizeAmount: 0.5 },
    };
    const [{ position, rotation, size }] = await play(backend, { main, emission: burstOf(1), noise })
      .run(60)
      .particles();
    expectClose([...position, ...rotation, ...size], [1, -4, 6, 5, -20, 30, 1.25, 1.25, 1.25], 1e-4);
  });
});
