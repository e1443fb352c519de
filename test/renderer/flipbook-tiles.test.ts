import { expect, it } from 'vitest';
import { copyModule, readClip } from '../../renderer/document/clips';
import { withValueAndTiles } from '../../renderer/document/flipbook-tiles';
import { paste } from '../../renderer/document/paste';
import { effectOf } from '../support/simulation';

const playing = (name: string, texture: string, numTilesX: number, more = {}) => ({
  name,
  material: { texture },
  textureSheetAnimation: { numTilesX, numTilesY: numTilesX, ...more },
});

it.each([
  ["keeps a user's tiles for the next version of their file", '/a.png', 4, '/b.png', 4],
  ['keeps tiles that were set before the file', '', 4, '/b.png', 4],
  ["keeps a user's tiles for a file with a bundled name", '/smoke.png', 4, '/b.png', 4],
  ["drops a user's tiles with their file", '/a.png', 4, '', false],
  ["drops a bundled flipbook's tiles for another file", '/smoke.png', 6, '/b.png', false],
  ['takes the tiles of a system that plays the file', '/a.png', 4, '/played.png', 8],
])('%s', (_, before, tiles, after, expected) => {
  const effect = effectOf([playing('A', before, tiles), playing('B', '/played.png', 8)]);
  const [system] = withValueAndTiles(effect, ['systems', 0, 'material', 'texture'], after).systems;
  expect(system.textureSheetAnimation.enabled && system.textureSheetAnimation.numTilesX).toBe(expected);
});

it('leaves its own timing to a system that plays the pasted flipbook already', () => {
  const effect = effectOf([
    playing('A', '/a.png', 4, { cycleCount: 2 }),
    playing('B', '/a.png', 4),
    playing('C', '/c.png', 4),
  ]);
  const clip = readClip(copyModule(effect, effect.systems[0], 'material'));
  const { systems } = paste(
    effect,
    [
      ['systems', 1],
      ['systems', 2],
    ],
    clip,
  ).effect;
  expect(systems.map(({ textureSheetAnimation }) => textureSheetAnimation.cycleCount)).toEqual([2, 1, 2]);
});
