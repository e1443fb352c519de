import { describe, it } from 'vitest';
import { type WorldInput } from '../../../modules/stack/world';
import { backends, expectClose, mean, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('External Forces on the %s', (backend) => {
  async function velocitiesAt(
    places: number[][],
    externalForces: object,
    velocity = [0, 0, 0],
    world: WorldInput = {},
  ) {
    const player = play(backend, { externalForces }, { step: 0.1 });
    player.setWorld(world);
    for (const position of places) player.emit(0, { position, velocity } as any, 1);
    return (await player.run(1).particles()).flatMap((particle) => particle.velocity);
  }

  it("pushes along a field's own axes, by the strength and the multiplier", async () => {
    const forceFields = [{ strength: 5, direction: [0, 0, 7], rotation: [0, 90, 0] }];
    expectClose(await velocitiesAt([[40, 2, 3]], { forceFields, multiplierCurve: 2 }), [1, 0, 0]);
  });

  it.each([
    [
      'sphere',
      [
        [0, 0.9, 0],
        [0, 1.2, 1.6],
        [2.5, 2.5, 0],
      ],
    ],
    [
      'box',
      [
        [0.9, 0.9, 0.9],
        [2, 2, 2],
        [0, 3.1, 0],
      ],
    ],
    [
      'cylinder',
      [
        [0, 4.9, 0.9],
        [1.2, -4, 1.6],
        [0, 5.1, 0],
      ],
    ],
  ])('fades from full to half to nothing across a %s', async (shape, places) => {
    const forceFields = [{ shape, strength: 10, startRange: 1, endRange: 3, length: 10 }];
    expectClose(await velocitiesAt(places, { forceFields }), [1, 0, 0, 0.5, 0, 0, 0, 0, 0]);
  });

  it('attracts toward the centre, and leaves a particle at the centre still', async () => {
    const forceFields = [{ type: 'attractor', strength: 10, position: [1, 0, 0] }];
    expectClose(
      await velocitiesAt(
        [
          [4, 4, 0],
          [1, 0, 0],
        ],
        { forceFields },
      ),
      [-0.6, -0.8, 0, 0, 0, 0],
    );
  });

  it("draws the velocity across a vortex's axis toward its own", async () => {
    const forceFields = [{ type: 'vortex', strength: 4, attraction: 5 }];
    expectClose(await velocitiesAt([[0, 3, 2]], { forceFields }, [0, 1, 2]), [2, 1, 1]);
  });

  it.each([
    [2, 8],
    [500, 0],
  ])('with a drag of %i takes 10 m/s to %i in a step', async (strength, left) => {
    expectClose(await velocitiesAt([[0, 0, 0]], { forceFields: [{ type: 'drag', strength }] }, [0, 10, 0]), [
      0,
      left,
      0,
    ]);
  });

  it.each([
    ['all', 1],
    ['list', 0],
  ])("with the filter %s feels %i of the game's fields", async (influenceFilter, felt) => {
    const own = { influenceFilter, forceFields: [{ strength: 10 }] };
    const world: WorldInput = { forceFields: [{ strength: 10, direction: [0, 1, 0] }] };
    expectClose(await velocitiesAt([[0, 0, 0]], own, undefined, world), [1, felt, 0]);
  });

  it('blows in gusts that stay within the pulse and average to the strength', async () => {
    const forceFields = [{ type: 'wind', strength: 2, pulseMagnitude: 0.5, pulseFrequency: 1 }];
    const player = play(backend, { externalForces: { forceFields } }, { step: 0.1 });
    player.emit(0, { velocity: [0, 0, 0] }, 1);
    const speeds = [0];
    for (let i = 0; i < 40; i++) speeds.push((await player.run(1).particles())[0].velocity[0]);
    const pushes = speeds.slice(1).map((speed, i) => (speed - speeds[i]) / 0.1);
    expectClose([mean(pushes)], [2], 0.05);
    expectClose([Math.min(...pushes), Math.max(...pushes)], [1.15, 2.85], 0.15);
  });
});
