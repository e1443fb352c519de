import { describe, expect, it } from 'vitest';
import { withPointsBaked } from '../../../modules/authoring/baked-parameters';
import { backends, effectOf, expectClose, single, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const top = { parameters: [{ name: 'hand', type: 'point', default: [0, -1, 0] }] };
const bat = { colliders: [{ point: 'hand', position: [0, -1, 0] }], radiusScale: 0 };

describe.each(backends)('on the %s', (backend) => {
  it('a collider at a point sweeps as the point moves, and not when it jumps', async () => {
    const player = play(backend, single({}, { collision: bat }), top).run(1);
    expect(player.radius).toBeLessThan(10);
    // The plane rises from y = −0.95 at 6 m/s, and the particle leaves at twice that.
    for (let step = 0; step <= 15; step++) {
      player.setParameter('hand', [0, 0.05 + step / 10, 0]);
      player.run(1);
    }
    expectClose((await player.particles())[0].velocity, [0, 12, 0], 1e-3);
    expect(player.radius).toBe(Infinity);

    player.setParameter('hand', [0, -50, 0]);
    player.restart();
    player.run(1).setParameter('hand', [0, 4, 0]);
    const [{ position, velocity }] = await player.run(2).particles();
    expectClose([...position, ...velocity], [0, 3, 0, 0, 0, 0], 1e-3);
    expect(player.radius).toBeGreaterThan(3);
  });
});

it('a trigger and a force field act from their point, and keep the bounds', async () => {
  const forceFields = [{ type: 'attractor', strength: 2, point: 'hand' }];
  const trigger = { colliders: [{ shape: 'sphere', point: 'hand' }], radiusScale: 0 };
  const externalForces = { forceFields, influenceFilter: 'list' };
  const player = play('cpu', single({}, { externalForces, trigger }), top);
  player.setParameter('hand', [3, 0, 4]);
  expectClose((await player.run(60).particles())[0].velocity, [1.2, 0, 1.6], 1e-3);
  for (let step = 1; step <= 40; step++) {
    player.setParameter('hand', [3 - 0.06 * step, 0, 4 - 0.08 * step]);
    player.run(1);
  }
  expect([player.alive, Number.isFinite(player.radius)]).toEqual([0, true]);
});

it("an export puts them at the point's default", () => {
  const [{ collision }] = withPointsBaked(effectOf({ collision: bat }, top)).systems;
  expect(collision.colliders).toMatchObject([{ point: '', position: [0, -2, 0] }]);
});
