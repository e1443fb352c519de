/** Each way in which Babylon can draw a scene, with each kind of pass that particles need. */
import { describe, expect, it } from 'vitest';
import { useGamePictures } from '../../support/game-pictures';
import type { ModesJob } from '../../support/modes-page/modes-page';
import { type Picture, square } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = useGamePictures<ModesJob>('modes-page');

const system = (name: string, position: number[], material: object, main = {}) =>
  square({
    name,
    transform: { position },
    main: { duration: 0.1, loop: false, startLifetime: 1, startSize: 1.6, startColor: [0, 1, 0, 1], ...main },
    material,
  });

/** The red wall hides what is right of x = 2 and above y = 0. */
const systems = [
  {
    ...system('Moving', [-3, 2, 0], {}, { startSpeed: 4, startSize: 0.6 }),
    transform: { position: [-3, 2, 0], rotation: [0, 90, 0] },
  },
  system('Plain', [2, 3, 0], {}),
  system('Off-screen', [2, 1, 0], { resolutionScale: 0.5 }),
  system('Soft', [0, 0, 0], { softDistance: 2 }),
  system('Solid', [2, -2, 0], { blend: 'opaque' }),
  system('Multiply', [0, -2, 0], { blend: 'multiply' }),
  system('Haze', [-2, -2, 0], { blend: 'distortion', distortionStrength: 0.6 }, { startSize: 2 }),
];

const [black, red, green, blue] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

function expectAllOf(strip: Picture, { modes }: ModesJob) {
  const at = (picture: number, x: number, y: number) =>
    strip.at(80 * picture + (modes.includes('mirror') ? 79 - x : x), y);
  const all = (picture: number) =>
    Array.from({ length: 80 * 80 }, (_, i) => at(picture, i % 80, Math.floor(i / 80)).join());
  expect(strip.warnings.slice(1)).toEqual([]);
  const seen = {
    start: [10, 20],
    moved: [30, 20],
    plain: [56, 10],
    hidden: [64, 10],
    layer: [56, 30],
    hiddenLayer: [64, 30],
    solid: [60, 60],
    multiplied: [40, 60],
  };
  expect(Object.fromEntries(Object.entries(seen).map(([name, [x, y]]) => [name, at(1, x, y)]))).toEqual({
    start: blue,
    moved: green,
    plain: green,
    hidden: red,
    layer: green,
    hiddenLayer: red,
    solid: green,
    multiplied: black,
  });
  // Half of each, as levels or as light.
  const half = modes.includes('pipeline') ? 186 : 127.5;
  expectClose(at(1, 40, 40), [0, half, half], 2);
  const bandEdges = (picture: number) =>
    new Set(Array.from({ length: 16 }, (_, y) => [...Array(30).keys()].find((x) => at(picture, x, 52 + y)[0] > 127)));
  expect([bandEdges(0).size, bandEdges(1).size > 2]).toEqual([1, true]);
  // With particles off, and once it has finished.
  const before = all(0);
  expect([2, 3].map((picture) => all(picture).filter((pixel, i) => pixel !== before[i]).length)).toEqual([0, 0]);
}

const everywhere: ModesJob[] = [
  { modes: [] },
  { modes: ['frameGraph'] },
  { modes: ['frameGraphWithTextures', 'frozen'] },
  { modes: ['frameGraphWithPeeling'] },
  { modes: ['frozen'] },
  { modes: ['laterGroup', 'frozenAndClipped'], reverseDepth: true },
  { modes: ['orderIndependent'] },
  { modes: ['octree'], rightHanded: true },
  { modes: ['intermediate'] },
  { modes: ['aggressive'] },
  { modes: ['pipeline'] },
  { modes: ['splitScreen'], antialias: true },
  { modes: ['target'] },
  { modes: ['mirror'] },
];

const jobs = {
  webgl2: [...everywhere, { modes: ['laterGroup'], refusesBlits: true }],
  webgpu: [
    ...everywhere,
    { modes: ['laterGroup', 'snapshot'] },
    { modes: ['fastSnapshot'], antialias: true },
    { modes: ['postProcess', 'snapshotHelper'] },
    { modes: ['frameGraphWithTextures', 'fastSnapshot'] },
    { modes: ['bundles'] },
  ],
} satisfies Record<string, ModesJob[]>;

describe.each(['webgl2', 'webgpu'] as const)('on %s', (api) => {
  it.each<ModesJob>(jobs[api])('plays every kind of particle, and leaves nothing behind: %j', async (job) => {
    const strip = await draw(systems, { api, ...job });
    expectAllOf(strip, job);
  });

  it('adds as few draws to a thousand meshes as to three', async () => {
    const [few, many] = [await draw(systems, { api, modes: [] }), await draw(systems, { api, modes: [], boxes: 1000 })];
    expectAllOf(many, { modes: [] });
    expect(many.warnings).toEqual(few.warnings);
    expect(Number(many.warnings[0])).toBeLessThanOrEqual(12);
  });
});
