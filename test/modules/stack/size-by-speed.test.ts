import { describe, it } from 'vitest';
import { backends, burstOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Size by Speed on the %s', (backend) => {
  it.each([
    [{}, [0.5, 0.5, 0.5]],
    [{ separateAxes: true, y: 3, z: { curve: keys([0, 1], [1, 0]) } }, [0.5, 6, 1.5]],
  ])('multiplies the start size and never accumulates (%#)', async (settings, expected) => {
    const system = { main: { startSize: 2 }, emission: burstOf(1), sizeBySpeed: { range: [4, 8], ...settings } };
    expectClose((await play(backend, system).run(10).particles())[0].size, expected);
  });
});
