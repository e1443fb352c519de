import { describe, it } from 'vitest';
import { backends, expectClose, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Limit Velocity on the %s', (backend) => {
  async function velocityAfter(steps: number, step: number, system: object, velocity = [6, 0, 8]) {
    const player = play(backend, system, { step });
    player.emit(0, { velocity, startSize: 2 } as any, 1);
    return (await player.run(steps).particles())[0].velocity;
  }

  it.each([
    [0, 60],
    [0.1, 30],
    [0.1, 120],
    [1, 60],
  ])('leaves (1 − %f)³⁰ of the excess after a second of %i steps', async (dampen, steps) => {
    const speed = 2 + 8 * (1 - dampen) ** 30;
    const velocity = await velocityAfter(steps, 1 / steps, { limitVelocityOverLifetime: { limit: 2, dampen } });
    expectClose(velocity, [0.6 * speed, 0, 0.8 * speed], 1e-4);
  });

  it('limits the speed after gravity has acted', async () => {
    const system = { main: { gravityModifier: 1 }, limitVelocityOverLifetime: { limit: 2, dampen: 1 } };
    expectClose(await velocityAfter(60, 1 / 60, system, [0, 0, 0]), [0, -2, 0]);
  });

  it('drags by the area of the disc and the square of the speed', async () => {
    const speed = 10 - 0.01 * Math.PI * 100 * 0.1;
    expectClose(await velocityAfter(1, 0.1, { limitVelocityOverLifetime: { drag: 0.01 } }), [
      0.6 * speed,
      0,
      0.8 * speed,
    ]);
  });

  const plain = {
    separateAxes: true,
    space: 'world',
    multiplyDragByParticleSize: false,
    multiplyDragByParticleVelocity: false,
  };

  it('limits each axis of the world on its own, and keeps signs', async () => {
    const limitVelocityOverLifetime = { ...plain, limitX: 1, limitY: 2, limitZ: 7, dampen: 1 };
    const system = { transform: { rotation: [0, 90, 0] }, limitVelocityOverLifetime };
    expectClose(await velocityAfter(1, 0.1, system, [6, -5, 8]), [1, -2, -6]);
  });

  it.each([
    [10, [3.6, 0, 4.8]],
    [30, [0, 0, 0]],
  ])('decelerates evenly by plain drag for %i steps, and never reverses', async (steps, expected) => {
    expectClose(await velocityAfter(steps, 0.1, { limitVelocityOverLifetime: { ...plain, drag: 4 } }), expected);
  });
});
