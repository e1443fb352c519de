import { expect, it } from 'vitest';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends } from '../../support/simulation';

const game = useGames();

it.each(backends)("trails take their instance's tint and scale on the %s", async (backend) => {
  const { load, frame } = game(backend);
  const prefab = await load({
    ...square({ renderer: { renderMode: 'none' } }),
    emission: { rateOverTime: 0 },
    trails: { mode: 'ribbon', sizeAffectsWidth: false },
    trailMaterial: { texture: 'builtin:white' },
  });
  const instance = prefab.spawn({ tint: [0, 1, 0, 1], scale: 2 });
  for (const x of [-1, 1]) instance.systems[0].emit({ position: [x, 0, 0] }, 1);
  const { at, lit } = await frame();
  expect([at(32, 32), lit]).toEqual([[0, 255, 0], 32 * 16]);
});
