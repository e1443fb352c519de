import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, keys, share, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Rotation over Lifetime on the %s', (backend) => {
  it('adds up a curve over the lifetime, from the start rotation', async () => {
    const rotationOverLifetime = { z: { curve: keys([0, 0], [1, 100]) } };
    const system = { main: { startRotation: 10, startLifetime: 2 }, emission: burstOf(1), rotationOverLifetime };
    const [{ rotation }] = await play(backend, system, { step: 0.1 }).run(10).particles();
    expectClose(rotation, [0, 0, 10 + 5 * 0.1 * 55]);
  });

  it('spins about each axis, and turns the flipped share the other way in start and spin', async () => {
    const system = {
      main: { startRotation3D: true, startRotationX: 1, startRotationY: 2, startRotation: 3, flipRotation: 0.25 },
      emission: burstOf(1000),
      rotationOverLifetime: { separateAxes: true, x: 10, y: 20, z: 30 },
    };
    const particles = await play(backend, system, { step: 0.25 }).run(4).particles();
    for (const { rotation } of particles)
      expectClose(
        rotation,
        [11, 22, 33].map((angle) => angle * Math.sign(rotation[0])),
      );
    expectClose([share(particles, ({ rotation }) => rotation[0] < 0)], [0.25], 0.04);
  });
});
