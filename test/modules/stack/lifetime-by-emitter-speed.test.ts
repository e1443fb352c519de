import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Lifetime by Emitter Speed on the %s', (backend) => {
  it.each([
    [0, 5],
    [4, 4],
    [6, 3],
    [50, 1],
  ])('at %i m/s makes a life of 5 s last %i s', async (speed, expected) => {
    let x = 0;
    const system = { emission: burstOf(1), lifetimeByEmitterSpeed: { range: [2, 10] } };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) });
    x = speed / 60;
    expectClose([(await player.run(2).particles())[0].lifetime], [expected]);
  });
});
