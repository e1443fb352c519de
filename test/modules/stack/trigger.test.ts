import { describe, expect, it } from 'vitest';
import { backends, useSimulations, handlesOf } from '../../support/simulation';

const { play } = useSimulations();
const callbacks = { inside: 'callback', outside: 'callback', enter: 'callback', exit: 'callback' };

describe.each(backends)('Triggers on the %s', (backend) => {
  /** The steps at which each condition held for one particle. There is a report at every step. */
  async function stepsOf(
    trigger: object,
    position: number[],
    velocity: number[],
    steps: number,
    triggers: object[] = [],
  ) {
    const player = play(backend, { trigger: { ...callbacks, radiusScale: 0, ...trigger } });
    const seen = {
      inside: [] as number[],
      outside: [] as number[],
      enter: [] as number[],
      exit: [] as number[],
      colliders: [] as number[],
    };
    let last = 0;
    player.setWorld({ triggers });
    handlesOf(player)[0].onEvents(({ step, events }) => {
      last = step;
      for (const { type, collider } of events) {
        seen[type as 'enter'].push(step);
        if (type === 'enter' || type === 'exit') seen.colliders.push(collider);
      }
    });
    player.emit(0, { position, velocity } as any, 1);
    player.run(steps);
    await expect.poll(() => last, { interval: 5 }).toBe(steps);
    return seen;
  }

  it.each([
    { shape: 'box', size: [2, 2, 2] },
    { shape: 'sphere', radius: 1 },
    { shape: 'capsule', radius: 0.2, rotation: [0, 0, 90] },
  ])('enters and exits a $shape once, and is inside or outside at every step', async (collider) => {
    const seen = await stepsOf({ colliders: [collider] }, [-2.5, 0, 0], [60, 0, 0], 5);
    expect(seen).toEqual({ outside: [1, 4, 5], enter: [2], inside: [2, 3], exit: [4], colliders: [0, 0] });
  });

  it('counts the radius, and all that is behind a plane', async () => {
    const seen = await stepsOf({ colliders: [{ shape: 'plane' }], radiusScale: 2 }, [0, 2.5, 0], [0, -60, 0], 4);
    expect(seen).toMatchObject({ outside: [1], enter: [2], inside: [2, 3, 4], exit: [] });
  });

  it("enters and exits the game's thin volume in the step that passes through it", async () => {
    const seen = await stepsOf({ colliders: [{ shape: 'sphere', position: [0, 9, 0] }] }, [-15, 0, 0], [600, 0, 0], 3, [
      { shape: 'box', size: [0.01, 1, 1] },
    ]);
    expect(seen).toMatchObject({ enter: [2], inside: [2], exit: [2], colliders: [1, 1] });
  });

  it('enters once when it creeps up on the edge of a box', async () => {
    const seen = await stepsOf({ colliders: [{ shape: 'box' }], radiusScale: 2 }, [1.65, 1.65, 0], [-6, -6, 0], 8);
    expect([seen.enter.length, seen.exit.length]).toEqual([1, 0]);
  });

  it('takes touching volumes as one', async () => {
    const colliders = [0, 1].map((x) => ({ shape: 'box', position: [x, 0, 0] }));
    expect(await stepsOf({ colliders }, [-1, 0, 0], [60, 0, 0], 3)).toMatchObject({
      enter: [1],
      exit: [3],
      colliders: [0, 1],
    });
  });

  it('has a particle that is emitted inside enter in its first step', async () => {
    expect(await stepsOf({ colliders: [{ shape: 'sphere' }] }, [0, 0, 0], [0, 0, 0], 2)).toMatchObject({
      enter: [1],
      inside: [1, 2],
    });
  });

  it('kills what comes inside by default, however fast', async () => {
    const player = play(backend, { trigger: { colliders: [{ shape: 'sphere' }], radiusScale: 0 } });
    for (const y of [0, 0.49, 0.51]) player.emit(0, { position: [-5, y, 0], velocity: [600, 0, 0] }, 1);
    expect((await player.run(1).particles()).map(({ id }) => id)).toEqual([2]);
  });
});
