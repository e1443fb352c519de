import { expect, it } from 'vitest';
import { useGamePictures } from '../../support/game-pictures';
import type { LostJob } from '../../support/lost-page/lost-page';
import { pngOf, square } from '../../support/pictures';
import { burstOf, effectOf, expectClose } from '../../support/simulation';

const draw = useGamePictures<LostJob>('lost-page');

const files = { 'red.png': `data:image/png;base64,${pngOf(2, 2, () => [255, 0, 0, 255]).toString('base64')}` };
const system = (name: string, position: number[], { main = {}, ...rest }: Record<string, unknown> = {}) =>
  square({ name, transform: { position }, main: { startSize: 1.6, startColor: [0, 1, 0, 1], ...main! }, ...rest });

const systems = [
  system('Moving', [-3, 2, 0], {
    backend: 'gpu',
    main: { startSpeed: 4, startSize: 0.6 },
    transform: { position: [-3, 2, 0], rotation: [0, 90, 0] },
  }),
  system('Textured', [2, 2, 0], { main: { startColor: [1, 1, 1, 1] }, material: { texture: 'red.png' } }),
  system('Soft', [0, -2, 0], { material: { softDistance: 2 } }),
  system('Off-screen', [2, -2, 0], { material: { resolutionScale: 0.5 } }),
  system('Haze', [-3, 0, 0], { material: { blend: 'distortion', distortionStrength: 0.6 } }),
  system('Crate', [0, 3, 0], {
    main: { startSize: 0.8 },
    renderer: { renderMode: 'mesh', model: 'builtin:box' },
    lights: { ratio: 1, maxLights: 1 },
  }),
  system('Specks', [-2.5, -2.5, 0], {
    main: { startSize: 0.1, maxParticles: 30_000, startColor: [1, 0, 0, 0.02] },
    emission: burstOf(21_000),
    shape: { shapeType: 'rectangle' },
    material: { blend: 'additive' },
  }),
];

const meshes = [{ model: 'builtin:box', transform: { position: [0.5, 1, 0] }, dissolve: { amount: 0.5 } }];

it.each(['webgl2', 'webgpu'] as const)('comes back by itself after a loss, on %s', async (api) => {
  const strip = await draw(systems, { api, files, effect: effectOf(systems, { meshes }) });
  expect(strip.warnings).toEqual([]);
  const seen = [strip.at(30, 20), strip.at(60, 20), strip.at(40, 60), strip.at(60, 60), strip.at(15, 65)];
  expectClose(seen.flat(), [0, 255, 0, 255, 0, 0, 0, 128, 128, 0, 255, 0, 255, 0, 255], 2);
  const levels = (picture: number) =>
    Array.from({ length: 80 * 80 }, (_, i) => strip.at(80 * picture + (i % 80), Math.floor(i / 80))).flat();
  const before = levels(0);
  expect([1, 2].map((picture) => levels(picture).filter((level, i) => Math.abs(level - before[i]) > 1).length)).toEqual(
    [0, 0],
  );
});
