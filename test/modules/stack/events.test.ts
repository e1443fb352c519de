import { describe, expect, it } from 'vitest';
import type { ParticleEvent } from '../../../modules/compiler/reports';
import { backends, burstOf, expectClose, type Player, single, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

function listen(player: Player) {
  const heard: (ParticleEvent & { step: number })[] = [];
  player.listenToEvents(0, ({ step, events }) => heard.push(...events.map((event) => ({ ...event, step }))));
  return heard;
}

/** Two particles fly apart along X at 2 m/s, into walls. Each hit gives one child at 2 m/s along its shape's Z. */
const splash = (link: object, child: object = {}, collision: object = {}) => ({
  main: { loop: false, startLifetime: 20, startSpeed: 2, startSize: 0.1 },
  emission: burstOf(2),
  shape: { shapeType: 'circle', radius: 0.01, radiusThickness: 0, arcMode: 'burstSpread' },
  collision: {
    colliders: [1, -1].map((side) => ({ position: [side, 0, 0], rotation: [0, 0, 90 * side] })),
    ...{ bounce: 0, lifetimeLoss: 1, ...collision },
  },
  subEmitters: { subEmitters: [{ type: 'collision', emitter: 'Splash', ...link }] },
  children: [
    {
      name: 'Splash',
      main: { loop: false, startLifetime: 20, startSpeed: 2, simulationSpace: 'world' },
      emission: burstOf(1),
      shape: { shapeType: 'cone', angle: 0, radius: 0 },
      ...child,
    },
  ],
});

/** From left to right. */
async function childrenOf(player: Player, steps = 30) {
  return (await player.run(steps).particles(1)).toSorted((a, b) => a.position[0] - b.position[0]);
}
const velocities = async (player: Player) => (await childrenOf(player)).flatMap(({ velocity }) => velocity);

describe.each(backends)('on the %s', (backend) => {
  it('reports each birth and death where it happens, those of emit too', async () => {
    const main = { startLifetime: 0.105, startSpeed: 2, sendBirthMessages: true, sendDeathMessages: true };
    const player = play(backend, single(main, { transform: { position: [1, 0, 0] } }));
    const heard = listen(player);
    player.run(2).emit(0, { position: [0, 3, 0] }, 1);
    await player.run(10).read();
    await expect
      .poll(() => heard.map(({ type, id, step }) => `${type} ${id} at ${step}`))
      .toEqual(['birth 0 at 1', 'birth 1 at 3', 'death 0 at 7', 'death 1 at 9']);
    expectClose(
      heard.flatMap(({ position }) => position),
      [1, 0, 0, 1, 3, 0, 1, 0, 0.21, 1, 3, 0.21],
    );
  });

  it('aims a splash along the normal of each wall', async () => {
    expectClose(await velocities(play(backend, splash({ aim: 'normal' }))), [2, 0, 0, -2, 0, 0]);
  });

  it("aims along the parent's motion", async () => {
    const system = splash({ type: 'death', aim: 'motion' }, {}, { enabled: false });
    const player = play(backend, { ...system, main: { ...system.main, startLifetime: 0.25 } });
    expectClose(await velocities(player), [-2, 0, 0, 2, 0, 0]);
  });
});

it('reports only what is asked for', async () => {
  const player = play('cpu', single({ startLifetime: 0.1, sendDeathMessages: true }));
  const heard = listen(player);
  await player.run(10).read();
  expect(heard.map(({ type }) => type)).toEqual(['death']);
});

it('aims however the child is turned, even the opposite way, and turns its shape with it', async () => {
  const child = {
    transform: { rotation: [0, 90, 0] },
    shape: { shapeType: 'cone', angle: 0, radius: 0, position: [0, 0, 0.5] },
  };
  const children = await childrenOf(play('cpu', splash({ aim: 'normal' }, child)));
  expectClose(
    children.flatMap(({ velocity }) => velocity),
    [2, 0, 0, -2, 0, 0],
    1e-4,
  );
  for (const { position, age } of children) expect(Math.abs(position[0])).toBeCloseTo(0.95 - 0.5 - 2 * age, 3);
});

it('leaves a child as it is with no aim, or no hit to aim by', async () => {
  expectClose(await velocities(play('cpu', splash({}))), [0, 0, 2, 0, 0, 2]);
  expectClose(await velocities(play('cpu', splash({ type: 'birth', aim: 'normal' }))), [0, 0, 2, 0, 0, 2]);
});
