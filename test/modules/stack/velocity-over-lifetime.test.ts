import { describe, it } from 'vitest';
import { backends, expectClose, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Velocity over Lifetime on the %s', (backend) => {
  function start(velocityOverLifetime: object, position = [0, 0, 0], velocity = [0, 0, 0], transform = {}) {
    const player = play(backend, { transform, velocityOverLifetime });
    player.emit(0, { position, velocity } as any, 1);
    return player;
  }

  it.each([
    ['local', [0, 0, -2]],
    ['world', [2, 0, 0]],
  ])('adds a velocity in %s axes that never accumulates', async (space, expected) => {
    const [{ position, velocity }] = await start({ x: 2, space }, undefined, undefined, { rotation: [0, 90, 0] })
      .run(60)
      .particles();
    expectClose([...position, ...velocity], [...expected, ...expected]);
  });

  it.each([
    ['orbitalX', [0, 1, 0], [0, 0, 1]],
    ['orbitalY', [0, 0, 1], [1, 0, 0]],
    ['orbitalZ', [1, 0, 0], [0, 1, 0]],
  ])('turns a quarter by %s, the way a transform does', async (name, from, to) => {
    expectClose(
      (
        await start({ [name]: 90 }, from)
          .run(60)
          .particles()
      )[0].position,
      to,
    );
  });

  it.each([1, 2, 0.5, -1])(
    'keeps the radius of an orbit about the offset at a speed modifier of %f',
    async (speedModifier) => {
      const player = start({ orbitalY: 450, orbitalOffsetX: 3, speedModifier }, [3, 1, 2]).run(60);
      const angle = 2.5 * Math.PI * speedModifier;
      expectClose((await player.particles())[0].position, [3 + 2 * Math.sin(angle), 1, 2 * Math.cos(angle)], 1e-4);
    },
  );

  it('gives a particle its orbital velocity from the moment of birth', async () => {
    expectClose((await start({ orbitalY: 180 }, [0, 0, 1]).particles())[0].velocity, [Math.PI, 0, 0], 1e-4);
  });

  it('moves along the ray from the offset', async () => {
    const player = start({ radial: 5, orbitalOffsetZ: 1 }, [3, 4, 1]).run(60);
    expectClose((await player.particles())[0].position, [6, 8, 1], 1e-4);
  });

  it('scales travel by the modifier, and not the velocity', async () => {
    const [{ position, velocity }] = await start({ y: 1, speedModifier: 3 }, [0, 0, 0], [2, 0, 0]).run(60).particles();
    expectClose([...position, ...velocity], [6, 3, 0, 2, 1, 0]);
  });
});
