import { expect, it } from 'vitest';
import { trailCode } from '../../../modules/simulation/trail-code';
import { fakeScene } from '../../support/fake-engine';

// In a file of its own, since the code stays loaded.
it('loads the code for trails when a game switches them on, and leaves the particles as they are', async () => {
  const { load, frame } = fakeScene();
  const prefab = await load({ emission: { rateOverTime: 60 } });
  const [edited, plain] = [prefab.spawn({ seed: 1 }), prefab.spawn({ seed: 1 })];
  frame(5);
  expect(trailCode).toBeUndefined();
  edited.systems[0].trails.enabled = true;
  const segments = (frames: number) => frame(frames)[0][0].places.length - edited.alive - plain.alive;
  expect(segments(5)).toBe(0);
  await edited.whenReady();
  expect(segments(10)).toBeGreaterThan(0);
  expect(await edited.read()).toEqual(await plain.read());
});
