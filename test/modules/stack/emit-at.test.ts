import { describe, expect, it } from 'vitest';
import { backends, burstOf, expectClose, type Player, share, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const path = [
  [4, 0, 0],
  [4, 2, 0],
  [4, 2, 6],
];
const top = {
  parameters: [
    { name: 'hits', type: 'path', default: path },
    { name: 'hand', type: 'point', default: [2, 0, 0] },
  ],
};
const still = (emitAt: object, emission: object, main: object = {}) => ({
  main: { startSpeed: 0, ...main },
  transform: { position: [0, 9, 0], rotation: [30, 40, 0], scale: [2, 2, 2] },
  ...{ emission, emitAt },
});
const placesOf = async (player: Player) => (await player.particles()).map(({ position }) => position);

describe.each(backends)('Emit At on the %s', (backend) => {
  it('gives each point of a path its share of a burst, and drops the rest', async () => {
    const player = play(backend, still({ target: 'hits', perPoint: 2 }, burstOf(20)), top).run(1);
    expectClose(
      (await placesOf(player)).flat(),
      path.flatMap((point) => [...point, ...point]),
    );
    expect(player.radius).toBeGreaterThan(Math.hypot(...path[2]));
  });

  it('spreads births evenly over the legs of a line', async () => {
    const player = play(backend, still({ target: 'hits', mode: 'line', from: 'hand' }, burstOf(900)), top).run(1);
    const places = await placesOf(player);
    const isOn = [
      ([x, y, z]: readonly number[]) => x > 2 && x < 3.999 && Math.hypot(y, z) < 1e-4,
      ([x, y, z]: readonly number[]) => y > 0 && y < 1.999 && Math.hypot(x - 4, z) < 1e-4,
      ([x, y, z]: readonly number[]) => z > 1e-3 && z < 6 && Math.hypot(x - 4, y - 2) < 1e-4,
    ];
    expectClose(
      isOn.map((leg) => share(places, leg)),
      [1 / 3, 1 / 3, 1 / 3],
      0.05,
    );
  });

  it('leaves no gaps behind a point that moves', async () => {
    const system = still({ target: 'hand' }, { rateOverTime: 240 }, { simulationSpace: 'world' });
    const player = play(backend, system, top);
    for (const x of [0, 1, 2]) {
      player.setParameter('hand', [x, 0, 0]);
      player.run(1);
    }
    expectClose(
      (await placesOf(player)).slice(4).map(([x]) => x),
      [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2],
      1e-4,
    );
  });
});
