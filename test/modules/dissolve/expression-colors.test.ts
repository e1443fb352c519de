import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { expect, it } from 'vitest';
import { useGames } from '../../support/game-scene';

const game = useGames();

it("colours a dissolving mesh's edge by a parameter, a variant and a game's write", async () => {
  const { scene, load, frame } = game();
  // Node cannot decode the one that Babylon would make for a mesh's material.
  scene.environmentBRDFTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const glow = { expression: 'glow' };
  const colors = { edgeColor: glow, glowColor: glow };
  const dissolve = { amount: { expression: 'gone' }, shape: 'direction', noiseStrength: 0, edgeWidth: 0.5, ...colors };
  const prefab = await load([], {
    parameters: [
      { name: 'glow', type: 'color', default: [1, 0, 0, 1] },
      { name: 'gone', type: 'number', default: 0.4, min: 0, max: 1 },
    ],
    variants: [{ name: 'ice', values: { glow: [0, 0, 1, 1] } }],
    meshes: [{ model: 'builtin:box', transform: { scale: [3, 3, 1] }, dissolve }],
  });
  const instance = prefab.instantiate();
  instance.play();
  await instance.whenReady();
  /** The channels that are bright somewhere down the middle. */
  async function shown() {
    const { at } = await frame(2);
    const column = Array.from({ length: 64 }, (_, y) => at(32, y));
    return [...'rgb'].filter((_, channel) => column.some((pixel) => pixel[channel] > 150)).join('');
  }
  expect(await shown()).toBe('r');
  instance.variant = 'ice';
  expect(await shown()).toBe('b');
  instance.set('glow', [0, 1, 0]);
  expect(await shown()).toBe('g');
  const swapped = { expression: 'glow.grba' };
  Object.assign(instance.mesh().dissolve, { edgeColor: swapped, glowColor: swapped });
  expect(await shown()).toBe('r');
  expect(() => (instance.mesh().dissolve.edgeColor = { expression: 'glo' })).toThrow('column 1');
  instance.set('gone', 1);
  expect(await shown()).toBe('');
});
