import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { useGamePictures } from '../../support/game-pictures';
import { levels, pngOf, routes, square } from '../../support/pictures';
import { expectClose, keys } from '../../support/simulation';

const draw = useGamePictures();
const at = (x: number, y: number, z = 0) => ({ position: [x, y, z] });
const grey = (share: number) => [255 * share, 255 * share, 255 * share];

describe.each([routes[0], routes[2]])("in a game's gamma scene, on $api", (route) => {
  it.each([{}, { orthographic: true }, { rightHanded: true }])(
    'fades against a wall, in the scene and in a layer: %o',
    async (view) => {
      const soft = (y: number, gap: number, resolutionScale: number) =>
        square({
          name: `${y}`,
          transform: at(0, y, -gap),
          main: { startSize: 1 },
          material: { softDistance: 0.5, resolutionScale },
        });
      const systems = [soft(3, 0.02, 1), soft(1.5, 0.25, 0.5), soft(0, 0.5, 1), soft(-2, -0.1, 0.5)];
      const picture = await draw(systems, { ...route, ...view, walls: [{ z: 0 }], earlierSize: [50, 30] });
      expectClose(
        [10, 25, 40, 60].map((y) => picture.at(40, y)[0]),
        [0.04 * 255, 127.5, 255, 0],
        1,
      );
    },
  );

  it('fades by depth under an orthographic camera', async () => {
    const job = { ...route, orthographic: true, near: 0.3, camera: [0, 0, -2.8] } as const;
    expectClose((await draw(square({ material: { cameraFade: 5 } }), job)).at(40, 40), grey(0.5), 1);
  });

  it('blends encoded colours, as the materials of that scene do', async () => {
    const systems = ['alpha', 'additive', 'multiply', 'opaque'].map((blend, i) =>
      square({
        name: blend,
        transform: at(2 * i - 3, 0),
        main: { startSize: 1, startColor: [0.8, 0.8, 0.8, 0.5] },
        material: { blend },
      }),
    );
    const picture = await draw(systems, { ...route, background: [0.4, 0.4, 0.4] });
    expectClose(
      [10, 30, 50, 70].map((x) => picture.at(x, 40)[0] / 255),
      [0.6, 0.8, 0.36, 0.8],
      1 / 255,
    );
  });

  it.each([
    { fogMode: 3, fogStart: 2, fogEnd: 10 },
    { fogMode: 1, fogDensity: 0.2 },
    { fogMode: 2, fogDensity: 0.2 },
  ])('takes fog of mode $fogMode as a wall beside it does, and added light fades in it', async (fog) => {
    const red = (y: number, material: object) =>
      square({ name: `${y}`, transform: at(-1, y), main: { startSize: 1, startColor: [1, 0, 0, 1] }, material });
    const systems = [red(0, {}), red(2, { blend: 'additive' }), red(-2, { fog: false })];
    const picture = await draw(systems, { ...route, fog, walls: [{ x: 1, z: 0, width: 1, color: [1, 0, 0] }] });
    expect(picture.at(50, 40)[2]).toBeGreaterThan(50);
    expectClose(picture.at(29, 40), picture.at(50, 40), 2);
    expectClose(picture.at(29, 20), [picture.at(50, 20)[0], 0, 0], 2);
    expect(picture.at(29, 60)).toEqual([255, 0, 0]);
  });

  const box = (extra = {}) =>
    square({ renderer: { renderMode: 'mesh' }, material: { blend: 'opaque', lit: true, lightWrap: 0 }, ...extra });

  it.each([
    [{ kind: 'directional', direction: [Math.sqrt(3), 0, 1] }, 0.5],
    [{ kind: 'directional', direction: [0, 0, -1] }, 0],
    [{ kind: 'hemispheric', direction: [0, 1, 0] }, 0.5],
    [{ kind: 'point', position: [0, 0, -3], range: 4 }, 0.25],
    [{ kind: 'spot', position: [0, 0, -3] }, 1],
    [{ kind: 'spot', position: [1, 0, -3] }, 0],
  ] as const)('is lit by %o', async (light, share) => {
    expectClose((await draw(box(), { ...route, light })).at(40, 40), levels(share, share / 2, 0), 1.5);
  });

  it('lights a billboard and a trail from the side of the light', async () => {
    const light = { kind: 'directional', direction: [0, -1, 0] } as const;
    const material = { lit: true, lightWrap: 0 };
    const trail = square({
      transform: { ...at(-3, 0), rotation: [0, 90, 0] },
      main: { startSpeed: 6 },
      renderer: { renderMode: 'none' },
      trails: {},
      trailMaterial: { ...material, texture: 'builtin:white' },
    });
    for (const system of [square({ material }), trail]) {
      const picture = await draw(system, { ...route, light, time: 0.9 });
      expect(picture.at(40, 32)[0]).toBeGreaterThan(200);
      expect(picture.at(40, 48)).toEqual([0, 0, 0]);
    }
  });

  it("is lit by another system's Lights module", async () => {
    const lamp = square({
      name: 'Lamp',
      transform: at(0, 0, -3),
      renderer: { renderMode: 'none' },
      lights: { ratio: 1, range: 4, sizeAffectsRange: false, color: [0, 1, 0, 1], maxLights: 1 },
    });
    expectClose((await draw([box(), lamp], route)).at(40, 40), levels(0, 0.25, 0), 1.5);
  });

  it('bends the scene behind it, and not a wall in front', async () => {
    const heat = square({ main: { startSize: 4 }, material: { blend: 'distortion', distortionStrength: 0.5 } });
    const edgesOf = async (z: number) => {
      const picture = await draw(heat, { ...route, walls: [{ x: 10, z, color: [1, 1, 1] }] });
      const edgeAt = (y: number) => [...Array(80).keys()].find((x) => picture.at(x, y)[0] > 127);
      return new Set([...Array(80).keys()].map(edgeAt));
    };
    expect((await edgesOf(1)).size).toBeGreaterThan(3);
    expect(await edgesOf(-2)).toEqual(new Set([40]));
  });
});

describe('effects that overlap among panes of glass', () => {
  /** More than a draw has slots for, each of its own size and colour, with an empty border. */
  const blots = Array.from({ length: 16 }, (_, i) => {
    const [width, height] = [8 + 4 * i, 24];
    const isInside = (x: number, y: number) => Math.hypot(x / width - 0.5, y / height - 0.5) < 0.45;
    return [`${i}.png`, pngOf(width, height, (x, y) => [40 + 13 * i, 10 * y, 255 - 3 * x, isInside(x, y) ? 200 : 0])];
  });
  const inFolder = folderWith(Object.fromEntries(blots));
  const cloud = (name: string, texture: number, z: number, material: object, more = {}) => ({
    name,
    transform: at(0, 0, z),
    main: { startSpeed: 1.5, startSize: 1.5, startRotation: { min: 0, max: 360 }, startColor: [1, 0.8, 0.6, 0.6] },
    emission: { rateOverTime: 0, bursts: [{ count: 4 }] },
    shape: { shapeType: 'sphere', radius: 1 },
    material: { texture: `${texture}.png`, ...material },
    ...more,
  });
  const sheet = { textureSheetAnimation: { numTilesX: 2, numTilesY: 2 } };
  const smoke = [
    cloud('Smoke', 0, 1, { flipbookBlending: true, softDistance: 2 }, { ...sheet, renderer: { sortMode: 'depth' } }),
    cloud('Soot', 1, -0.5, { blend: 'premultiplied', lit: true }),
    cloud('Stain', 2, 0.2, { blend: 'multiply' }, { renderer: { renderMode: 'horizontalBillboard' } }),
  ];
  const fire = [
    cloud(
      'Flames',
      3,
      0.5,
      { blend: 'additive', scroll: [0.7, 0], fog: false },
      { renderer: { alignment: 'velocity' } },
    ),
    cloud('Sparks', 4, -1, { blend: 'additive' }, { renderer: { renderMode: 'stretch' }, trails: {} }),
    cloud('Ash', 5, 0, { dissolve: { amount: { curve: keys([0, 0.3], [1, 1]) }, noiseTexture: '6.png' } }),
  ];
  const ribbons = { trails: { mode: 'ribbon' }, trailMaterial: { texture: '7.png', tiling: [3, 1] } };
  const motes = [8, 9, 10, 11, 12, 13, 14, 15].map((i) => cloud(`${i}`, i, 1.1 + i / 40, {}, i === 8 ? ribbons : {}));

  it.each(routes)('look as if each system had a draw, and compile nothing late: $backend on $api', async (route) => {
    const job = {
      ...route,
      time: 0.5,
      effectsFrom: [0, smoke.length, smoke.length + fire.length],
      panes: [[0.5, 0, 0.7] as const, [-1, 1, -0.7] as const],
      walls: [{ z: 2, color: [0.1, 0.2, 0.1] as const }],
      light: { kind: 'directional' as const },
      fog: { fogMode: 1, fogDensity: 0.05 },
      counts: true,
    };
    const together = await draw([...smoke, ...fire, ...motes], job, inFolder('fx.vfx'));
    const alone = await draw([...smoke, ...fire, ...motes], { ...job, drawsAlone: true }, inFolder('fx.vfx'));
    expect(new Set(together.png.data).size).toBeGreaterThan(200);
    expect(together.largestDifference(alone)).toBeLessThanOrEqual(1);
    const [[draws, compiled], [drawsAlone]] = [together, alone].map(({ warnings }) => warnings.map(Number));
    // The wall, its depth in metres, and the panes.
    expect([drawsAlone - 4, draws - 4, compiled]).toEqual([16, 5, 0]);
  });
});

it.each([routes[1], routes[2]])('gives colour and size over life alike in the vertex stage, on $api', async (route) => {
  const colors = [0.1, 0.3, 0.5, 0.8].map((time, i) => ({ time, color: [time, i % 2, 1 - time] }));
  const alphas = [0, 0.6, 1].map((time) => ({ time, alpha: 1 - time * time }));
  const ageing = (name: string, mode: string, curve: object[], more = {}) => ({
    name,
    main: { startLifetime: 1, startSpeed: 3, startRotation: { min: -400, max: 400 }, startColor: [1, 0.8, 0.6, 0.9] },
    emission: { rateOverTime: 23 },
    shape: { shapeType: 'circle' },
    colorOverLifetime: { color: { gradient: { mode, colors, alphas } } },
    sizeOverLifetime: { size: { curve, multiplier: 3 } },
    material: { texture: 'builtin:ring', intensity: 2 },
    ...more,
  });
  const bump = keys([0.1, 0], [0.4, 1], [0.7, 0.2], [0.9, 0.6]);
  const wobble = keys(...Array.from({ length: 20 }, (_, i): [number, number] => [i / 19, 1 - (i % 2) / 2]));
  const systems = [
    ageing('Smooth', 'blend', bump, { sizeBySpeed: { range: [0, 4] }, colorBySpeed: { color: [0.5, 1, 1, 1] } }),
    ageing('Stepped, with more keys than a table holds', 'fixed', wobble, { renderer: { flip: [0.5, 0, 0] } }),
  ];
  const job = { ...route, time: 1.2 };
  const [inKernel, inVertex] = [await draw(systems, job), await draw(systems, { ...job, drawsAlone: true })];
  expect(new Set(inKernel.png.data).size).toBeGreaterThan(150);
  expect(inVertex.largestDifference(inKernel)).toBeLessThanOrEqual(1);
});
