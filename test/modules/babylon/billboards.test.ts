import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { levels, pngOf, routes, square, usePictures } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = usePictures();

const quadrants = [
  [255, 0, 0, 255],
  [0, 128, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 128],
];
const inFolder = folderWith({
  'quadrants.png': pngOf(16, 16, (x, y) => quadrants[(x >> 3) + 2 * (y >> 3)]),
  'damaged.png': pngOf(16, 16, () => [0, 0, 0, 0]).subarray(0, 40),
  'wide.png': pngOf(8193, 1, () => [0, 0, 0, 0]),
});

describe.each(routes)('billboards from the $backend on $api', (route) => {
  it('are as wide as their size, where their position says', async () => {
    const picture = await draw(square({ transform: { position: [2, 1, 0] } }), route);
    expect(picture.lit()).toEqual({ count: 400, x: [50, 70], y: [20, 40] });
  });

  it('face the camera however the emitter and the camera are turned', async () => {
    const picture = await draw(square({ transform: { rotation: [30, 90, 10] } }), { ...route, camera: [2.4, 3.2, 0] });
    expect(picture.lit()).toEqual({ count: 400, x: [30, 50], y: [30, 50] });
  });

  it('are no wider on screen than maxParticleSize, and no narrower than minParticleSize', async () => {
    expect((await draw(square({ main: { startSize: 100 } }), route)).lit().x).toEqual([20, 60]);
    expect(
      (await draw(square({ main: { startSize: 0.01 }, renderer: { minParticleSize: 0.1 } }), route)).lit().x,
    ).toEqual([36, 44]);
  });

  it('add linear light, scaled by intensity and alpha', async () => {
    const system = square({
      main: { startColor: [1, 0.9, 0.2, 0.25] },
      material: { blend: 'additive', intensity: 1.5 },
    });
    const picture = await draw(system, { ...route, background: [0.5, 0.5, 0.5] });
    expectClose(picture.at(40, 40), levels(...[1.5, 1.18, 0.05].map((light) => 0.214 + light / 4)), 1);
    expectClose(picture.at(5, 5), [127.5, 127.5, 127.5], 1);
  });

  it('cover what lies behind by their alpha', async () => {
    const picture = await draw(square({ main: { startColor: [1, 0, 0, 0.25] } }), { ...route, background: [0, 0, 1] });
    expectClose(picture.at(40, 40), levels(0.25, 0, 0.75), 1);
  });

  it.each([
    [0, [0, 1, 2, 3]],
    [90, [2, 0, 3, 1]],
  ])('show a texture upright, then turned clockwise by %i°', async (startRotation, order) => {
    const picture = await draw(
      square({ main: { startRotation }, material: { texture: 'quadrants.png' } }),
      route,
      inFolder('fx.vfx'),
    );
    const shown = [[255, 0, 0], [0, 128, 0], [0, 0, 255], levels(0.502, 0.502, 0.502)];
    const corners = [picture.at(35, 35), picture.at(45, 35), picture.at(35, 45), picture.at(45, 45)];
    expectClose(
      corners.flat(),
      order.flatMap((index) => shown[index]),
      1,
    );
  });

  it('bloom only above an intensity of 1, and are hidden by the ground', async () => {
    const graded = { ...route, raw: false, camera: [0, 1, -4], target: [0, 1, 0] } as const;
    const at = (y: number, intensity: number) =>
      draw(square({ transform: { position: [0, y, 0] }, material: { intensity } }), graded);
    const [empty, plain, bright, buried] = [await draw([], graded), await at(2, 1), await at(2, 4), await at(-2, 4)];
    expect(plain.at(55, 30)).toEqual(empty.at(55, 30));
    expect(bright.at(55, 30)[0]).toBeGreaterThan(empty.at(55, 30)[0] + 40);
    expect(buried.largestDifference(empty)).toBe(0);
  });
});

it.each([
  ['gone.png', /gone\.png.*no such file/],
  ['damaged.png', /damaged\.png.*damaged/],
  ['wide.png', /wide\.png.*8193×1 pixels.*limit is 8192/],
  ['builtin:nothing', /builtin:nothing.*white/],
])('draws a placeholder for %s and names the cause', async (texture, warning) => {
  const picture = await draw(square({ material: { texture } }), {}, inFolder('fx.vfx'));
  expect(picture.warnings).toEqual([expect.stringMatching(warning)]);
  expect([picture.at(37, 37), picture.at(42, 37)]).toContainEqual([255, 0, 255]);
});

it('draws the same picture from either back end, with only the living particles', async () => {
  const spray = {
    main: {
      startLifetime: { min: 0.1, max: 0.6 },
      startSize: 0.5,
      startColor: { min: [1, 0, 0, 1], max: [0, 1, 1, 0.5] },
    },
    emission: { rateOverTime: 900 },
    shape: { shapeType: 'sphere' },
  };
  const [gpu, cpu] = [await draw(spray, { ...routes[0], time: 1 }), await draw(spray, { ...routes[1], time: 1 })];
  expect(cpu.lit().count).toBeGreaterThan(1000);
  expect(gpu.largestDifference(cpu)).toBe(0);
});
