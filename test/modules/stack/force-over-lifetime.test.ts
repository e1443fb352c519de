import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, mean, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Force over Lifetime on the %s', (backend) => {
  it.each([
    ['local', [0, 0, -1]],
    ['world', [1, 0, 0]],
  ])('accelerates in %s axes, velocity first', async (space, direction) => {
    const system = {
      transform: { rotation: [0, 90, 0] },
      main: { startSpeed: 0 },
      emission: burstOf(1),
      forceOverLifetime: { x: 3, space },
    };
    const [{ position, velocity }] = await play(backend, system, { step: 0.1 }).run(10).particles();
    expectClose(
      velocity,
      direction.map((part) => 3 * part),
    );
    expectClose(
      position,
      direction.map((part) => 3 * 0.01 * 55 * part),
    );
  });

  it.each([
    [false, 1],
    [true, 0.1],
  ])('with randomized %s spreads speeds over 100 steps by %f of one draw', async (randomized, spread) => {
    const either = { min: -1, max: 1 };
    const system = {
      main: { startSpeed: 0, maxParticles: 4000 },
      emission: burstOf(4000),
      forceOverLifetime: { x: either, y: either, randomized },
    };
    const particles = await play(backend, system).run(100).particles();
    const moment = (i: number, j: number) =>
      mean(particles.map(({ velocity }) => velocity[i] * velocity[j])) / ((spread * 100) / 60) ** 2;
    expectClose([moment(0, 0), moment(1, 1), moment(0, 1)], [1 / 3, 1 / 3, 0], 0.025);
  });
});
