import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Rotation by Speed on the %s', (backend) => {
  it.each([
    [1, 0],
    [3, 25],
    [50, 50],
  ])('at %i m/s, limited to 4, adds %i° a second to other spin', async (startSpeed, added) => {
    const system = {
      main: { startSpeed },
      emission: burstOf(1),
      limitVelocityOverLifetime: { limit: 4, dampen: 1 },
      rotationOverLifetime: { z: 7 },
      rotationBySpeed: { z: { curve: keys([0, 0], [1, 100]) }, range: [2, 6] },
    };
    expectClose((await play(backend, system, { step: 0.25 }).run(4).particles())[0].rotation, [0, 0, 7 + added], 1e-4);
  });
});
