import { expect, it } from 'vitest';
import { backends, burstOf, expectClose, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const colors = [
  { time: 0, color: [1, 0, 0] },
  { time: 1, color: [0, 0, 1] },
];
const customData = {
  custom1Mode: 'vector',
  custom1X: { curve: keys([0, 0], [1, 8]) },
  custom1Y: -3,
  custom1W: { min: 5, max: 5 },
  custom2Mode: 'color',
  custom2Color: { gradient: { colors, alphas: [{ time: 0, alpha: 0.5 }] } },
};
const system = { main: { startLifetime: 1 }, emission: burstOf(1), customData };

it.each(backends)('samples a vector and a colour over the lifetime on the %s', async (backend) => {
  const [particle] = await play(backend, system).run(15).particles();
  expectClose(particle.custom1!, [2, -3, 0, 5]);
  expectClose(particle.custom2!, [0.75, 0, 0.25, 0.5]);
});

it.each([
  [{ custom1Mode: 'disabled' }, ['custom2']],
  [{ enabled: false }, []],
])('leaves out of snapshots what %j turns off', async (change, streams) => {
  const [particle] = await play('cpu', { ...system, customData: { ...customData, ...change } })
    .run(1)
    .particles();
  expect(Object.keys(particle).filter((name) => name.startsWith('custom'))).toEqual(streams);
});
