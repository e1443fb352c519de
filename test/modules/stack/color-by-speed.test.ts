import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const gradient = {
  colors: [
    { time: 0, color: [1, 1, 1] },
    { time: 1, color: [1, 0, 0] },
  ],
  alphas: [
    { time: 0, alpha: 1 },
    { time: 1, alpha: 0 },
  ],
};

describe.each(backends)('Color by Speed on the %s', (backend) => {
  it.each([
    [[1, 3], 1],
    [[4, 8], 0.25],
    [[6, 8], 0],
    [[8, 4], 0.75],
    [[2, 2], 1],
  ])('reads a total speed of 5 m/s in the range %j at %f', async (range, time) => {
    const system = {
      main: { startSpeed: 4, startColor: [0.5, 0.5, 1, 1] },
      emission: burstOf(1),
      velocityOverLifetime: { x: 3 },
      colorBySpeed: { color: { gradient }, range },
    };
    const [{ color }] = await play(backend, system).run(3).particles();
    expectClose(color, [0.5, 0.5 * (1 - time), 1 - time, 1 - time]);
  });
});
