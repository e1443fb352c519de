import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Inherit Velocity on the %s', (backend) => {
  /** One particle is born while the emitter goes at 6 m/s, which then goes at 12 m/s for half a second. */
  async function velocityWith(inheritVelocity: object, simulationSpace = 'world') {
    let x = 0;
    const system = {
      main: { startSpeed: 0, startLifetime: 1, simulationSpace },
      emission: burstOf(1),
      inheritVelocity,
    };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) });
    for (let step = 0; step < 30; step++) {
      x += step === 0 ? 0.1 : 0.2;
      player.run(1);
    }
    return (await player.particles())[0].velocity;
  }

  it('keeps a share of the velocity at birth', async () => {
    expectClose(await velocityWith({ curve: 0.5 }), [3, 0, 0]);
  });

  it('scales the velocity at birth by a curve over the lifetime', async () => {
    expectClose(await velocityWith({ curve: { curve: keys([0, 1], [1, 0.5]) } }), [4.5, 0, 0]);
  });

  it('follows the current velocity', async () => {
    expectClose(await velocityWith({ mode: 'current', curve: 0.5 }), [6, 0, 0]);
  });

  it('gives local particles nothing, since they ride along', async () => {
    expectClose(await velocityWith({ curve: 0.5 }, 'local'), [0, 0, 0]);
  });

  it('passes on no jolt from a teleport', async () => {
    let x = 0;
    const system = {
      main: { startSpeed: 0, simulationSpace: 'world' },
      emission: { rateOverTime: 60, rateOverDistance: 10 },
      inheritVelocity: { mode: 'current', curve: 1 },
    };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) }).run(2);
    x = 100;
    player.teleport();
    const particles = await player.run(2).particles();
    expectClose(
      particles.flatMap(({ position, velocity }) => [position[0], velocity[0]]),
      [0, 0, 0, 0, 100, 0, 100, 0],
    );
  });
});
