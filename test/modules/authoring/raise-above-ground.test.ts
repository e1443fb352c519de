import { expect, it } from 'vitest';
import { raiseAboveGround } from '../../../modules/authoring/raise-above-ground';
import { burstOf, effectOf } from '../../support/simulation';

const one = (main: object, more: object = {}) => ({
  main: { startSpeed: 0, startSize: 2, ...main },
  emission: burstOf(1),
  ...more,
});
const flat = { rotation: [90, 0, 0] };
const falling = { startSize: 0, startLifetime: 1, duration: 1, gravityModifier: 1 };

it.each<[string, object, number]>([
  ['a billboard by half its size', one({}), 1],
  ['one that is already in the air by what is left', one({}, { transform: { position: [0, 0.75, 0] } }), 0.25],
  ['nothing for one that lies on the ground', one({}, { renderer: { renderMode: 'horizontalBillboard' } }), 0],
  ['nothing for one that its emitter lays flat', one({}, { renderer: { alignment: 'local' }, transform: flat }), 0],
  [
    'a mesh by its own shape',
    one({}, { renderer: { renderMode: 'mesh', model: 'builtin:box', modelScale: [4, 0.5, 4], alignment: 'world' } }),
    0.5,
  ],
  ['nothing for one that is never seen', one({ startColor: [1, 1, 1, 0] }), 0],
  [
    'nothing for rain that lands on the world',
    one(falling, { collision: { type: 'world' }, transform: { position: [0, 3, 0] } }),
    0,
  ],
  ['fog that collides with the world, and would start in it', one({}, { collision: { type: 'world' } }), 1],
  [
    'one that emits only as it moves',
    one({ simulationSpace: 'world' }, { emission: { rateOverTime: 0, rateOverDistance: 1 } }),
    1,
  ],
])('raises %s', async (_, system, height) => {
  const { effect } = await raiseAboveGround({ effect: effectOf(system), files: new Map(), notes: [] });
  expect(effect.previewHeight).toBe(height);
});

it('lets drops that fall for ever go into the ground, once their spray has been seen', async () => {
  const drops = effectOf(one({ ...falling, startLifetime: 5, duration: 5 }));
  const { previewHeight } = (await raiseAboveGround({ effect: drops, files: new Map(), notes: [] })).effect;
  expect(previewHeight).toBeGreaterThan(9.81 / 8);
  expect(previewHeight).toBeLessThan(2);
});

it('raises a falling particle by its drop, and never lowers an effect', async () => {
  const heightOf = async (previewHeight: number) =>
    (await raiseAboveGround({ effect: effectOf(one(falling), { previewHeight }), files: new Map(), notes: [] })).effect
      .previewHeight;
  expect(await heightOf(0)).toBeCloseTo(9.81 / 2, 0);
  expect(await heightOf(7)).toBe(7);
});
