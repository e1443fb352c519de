import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode as encodeJpeg } from 'jpeg-js';
import { beforeAll, describe, expect, it } from 'vitest';
import { srgbToLinear } from '../../../modules/fields/color-spaces';
import { ramp } from '../../../modules/fields/values';
import { temporaryFolder } from '../../support/environment';
import { tgaFile, webpFile } from '../../support/images';
import { levels, type Picture, pngOf, routes, square, usePictures } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const drawIn = usePictures();
const folder = temporaryFolder();
const draw = (systems: object | object[], job: Parameters<typeof drawIn>[1]) =>
  drawIn(systems, job, join(folder, 'effect.vfx'));

const [red, green, blue, white] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const solid = (texel: number[], options?: object) => pngOf(4, 4, () => texel, options);
const raster = (texel: (y: number) => number[]) => ({
  width: 16,
  height: 16,
  data: Buffer.from([...Array(256).keys()].flatMap((i) => texel(i >> 4))),
});

beforeAll(() => {
  const huge = solid(white);
  huge.writeUInt32BE(40000, 16);
  const tga = tgaFile(16, 16, (_, y) => (y < 8 ? [0, 0, 255, 255] : [255, 0, 0, 128]), { alphaBits: 8, runs: true });
  const files = {
    'quarters.png': pngOf(32, 32, (x, y) => [red, green, blue, white][(x >> 4) + 2 * (y >> 4)]),
    'puff.png': pngOf(64, 64, (x, y) => {
      const alpha = Math.round(255 * Math.min(1, Math.max(0, (28 - Math.hypot(x - 32, y - 32)) / 6)));
      return alpha > 0 && (x + y) % 7 > 0 ? [255, 255, 255, alpha] : [0, 0, 0, 0];
    }),
    'on-black.png': pngOf(
      64,
      64,
      (x, y) => [...Array(3).fill(Math.max(0, 255 - 9 * Math.hypot(x - 32, y - 32))), 255],
      { colorType: 2 },
    ),
    'dim-red.png': solid([188, 0, 0, 255], { colorType: 2 }),
    'glow.png': solid([188, 0, 0, 0]),
    'ramp.png': pngOf(80, 1, (x) => [60 + x, 0, 0, 255]),
    'right.png': solid([255, 128, 255, 255]),
    'dim-red.jpg': encodeJpeg(
      raster(() => [188, 0, 0, 255]),
      100,
    ).data,
    'dim-red.webp': webpFile(1, 1, () => [188, 0, 0, 255]),
    'half-green.webp': webpFile(1, 1, () => [0, 255, 0, 128]),
    'dim-red.tga': tgaFile(16, 16, () => [0, 0, 188]),
    'halves.tga': tga,
    'huge.png': huge,
    'cut.png': solid(white).subarray(0, 40),
    'cut.tga': tga.subarray(0, 22),
    'colored.obj': 'v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n',
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
});

/** Squares 1 m wide in a row, so that one picture holds several cases. */
const row = (...cases: { main?: object; material?: object; [module: string]: unknown }[]) =>
  cases.map(({ main, ...rest }, i) =>
    square({ name: `${i}`, transform: { position: [1.2 * i - 3, 0, 0] }, main: { startSize: 1, ...main }, ...rest }),
  );
const expectRow = (picture: Picture, ...linear: number[][]) =>
  expectClose(
    linear.flatMap((_, i) => picture.at(10 + 12 * i, 40)),
    levels(...linear.flat()),
    1.5,
  );

const filling = { main: { startSize: 8 }, renderer: { maxParticleSize: 10 } };
const moving = { transform: { position: [3, 0, 0], rotation: [0, -90, 0] }, main: { startSpeed: 6, startLifetime: 2 } };
const kinds = {
  billboard: (material: object) => square({ main: { startLifetime: 2 }, material }),
  mesh: (material: object) =>
    square({ main: { startLifetime: 2 }, renderer: { renderMode: 'mesh', model: 'builtin:quad' }, material }),
  trail: (material: object) =>
    square({
      ...moving,
      renderer: { renderMode: 'none' },
      trails: {},
      trailMaterial: { texture: 'builtin:white', ...material },
    }),
};

describe.each(routes)('the material, on $api from the $backend', (route) => {
  it('draws a mesh that has every part that a record can have', async () => {
    const mesh = kinds.mesh({ lit: true, dissolve: { amount: 0.001, edgeWidth: 0, glowWidth: 0 } });
    const picture = await draw({ ...mesh, textureSheetAnimation: { numTilesX: 2 } }, route);
    expect(picture.lit()).toMatchObject({ x: [30, 50], y: [30, 50] });
  });

  it.each(Object.entries(kinds))(
    'combines tint, offset, camera fade, dissolve by life and a layer on a %s',
    async (_, kind) => {
      const material = {
        texture: 'quarters.png',
        tiling: [0, 0],
        offset: [0.75, 0.25],
        tint: [1, 1, 0, 1],
        cameraFade: 7.8,
        resolutionScale: 0.5,
      };
      const dissolve = {
        amount: { curve: ramp(0, 0.8) },
        shape: 'direction',
        noiseStrength: 0,
        edgeWidth: 0,
        glowWidth: 0,
      };
      const picture = await draw(kind({ ...material, dissolve }), { ...route, time: 1 });
      // At half its life the lower 0.4 of its 20 pixels are gone.
      expectClose([...picture.at(40, 40), ...picture.at(40, 43)], levels(0.5, 0.5, 0, 0, 0, 0), 1);
    },
  );
});

describe.each([routes[0], routes[2]])('the material, on $api', (route) => {
  it('blends in every mode', async () => {
    const main = { startColor: [1, 0, 0, 0.5] };
    const systems = row(
      ...['alpha', 'additive', 'premultiplied', 'multiply', 'opaque'].map((blend) => ({ main, material: { blend } })),
      { main: { startColor: [1, 1, 1, 0] }, material: { blend: 'additive' } },
    );
    const back = srgbToLinear(0.5);
    const [half, all] = [back / 2, [back, back, back]];
    const covered = [0.5 + half, half, half];
    expectRow(
      await draw(systems, { ...route, background: [0.5, 0.5, 0.5] }),
      covered,
      [0.5 + back, back, back],
      covered,
      [back, half, half],
      [1, 0, 0],
      all,
    );
  });

  it('adds (1.5, 1.18, 0.05) for sRGB (1, 0.9, 0.2) at intensity 1.5, and as much by a tint above 1', async () => {
    // A black square at alpha 0.5 halves the light, which brings it within reach of 8 bits.
    const filter = square({
      ...filling,
      name: 'Filter',
      main: { startSize: 8, startColor: [0, 0, 0, 0.5] },
      renderer: { maxParticleSize: 10, sortingOrder: 1 },
    });
    const main = { startColor: [1, 0.9, 0.2, 1] };
    const [linear, tint] = [
      [1, 0.9, 0.2],
      [1.5, 1.5, 1.5],
    ].map((color) => [...color.map((value) => 1.055 * value ** (1 / 2.4) - 0.055), 1]);
    const systems = row(
      { main, material: { blend: 'additive', intensity: 1.5 } },
      { main, material: { blend: 'additive', tint } },
      { main: { startColor: linear }, material: { blend: 'additive', intensity: 1.5 } },
    );
    expectRow(await draw([...systems, filter], route), [0.75, 0.59, 0.025], [0.75, 0.59, 0.025], [0.75, 0.675, 0.15]);
  });

  it('cuts out and writes depth when opaque, and takes the vertex colours of a mesh', async () => {
    const ball = square({
      name: 'Ball',
      transform: { position: [0, 0, -1] },
      main: { startColor: [0, 1, 0, 1] },
      material: { texture: '', blend: 'opaque' },
    });
    const behind = square({ renderer: { renderMode: 'mesh', model: 'colored.obj', sortingOrder: 1 } });
    const picture = await draw([ball, behind], route);
    expect([picture.at(40, 40), picture.at(40, 50)]).toEqual([
      [0, 255, 0],
      [255, 0, 0],
    ]);
  });

  it('shows a mesh that has no UVs with the default texture', async () => {
    const triangle = square({ renderer: { renderMode: 'mesh', model: 'colored.obj' }, material: { texture: '' } });
    expect((await draw([triangle], route)).at(40, 50)[0]).toBeGreaterThan(250);
  });

  it('fades in every mode by 0.04 at 0.02 m from a surface, and not at all at 0.5 m', async () => {
    const wall = square({
      ...filling,
      name: 'Wall',
      main: { startSize: 8, startColor: [0, 0, 1, 1] },
      material: { blend: 'opaque' },
    });
    const cases = [
      ['alpha', 0.02],
      ['additive', 0.02],
      ['premultiplied', 0.02],
      ['multiply', 0.25],
      ['alpha', 0.5],
    ] as const;
    const systems = row(
      ...cases.map(([blend, gap], i) => ({
        transform: { position: [1.2 * i - 3, 0, -gap] },
        main: { startColor: [1, 0, 0, 1] },
        material: { blend, softDistance: 0.5 },
      })),
    );
    expectRow(
      await draw([wall, ...systems], route),
      [0.04, 0, 0.96],
      [0.04, 0, 1],
      [0.04, 0, 0.96],
      [0, 0, 0.5],
      [1, 0, 0],
    );
  });

  it('fades by 0.5 at depth 2.8 with near 0.3 and fade 5, at the centre and in the corner alike', async () => {
    const job = { ...route, near: 0.3, camera: [0, 0, -2.8] } as const;
    const picture = await draw(square({ ...filling, material: { cameraFade: 5 } }), job);
    expectClose([picture.at(40, 40)[0], picture.at(0, 0)[0]], levels(0.5, 0.5), 1);
    const dithered = await draw(square({ ...filling, material: { cameraFade: 5, blend: 'opaque' } }), job);
    expectClose([dithered.lit().count / 80 ** 2], [0.5], 0.02);
  });

  it('takes fog in linear light', async () => {
    const job = { ...route, fogRange: [0, 16], background: [0, 0, 1] } as const;
    const clear = 0.75 ** 2.2;
    expectClose(
      (await draw(square({ main: { startColor: [1, 0, 0, 1] } }), job)).at(40, 40),
      levels(clear, 0, 1 - clear),
      1,
    );
  });

  it('tiles, offsets, and scrolls by the time that it was sought to', async () => {
    const corners = async (material: object, time = 0.5) => {
      const picture = await draw(square({ ...filling, material: { texture: 'quarters.png', ...material } }), {
        ...route,
        time,
      });
      return [10, 30, 50, 70].map((x) => [...picture.at(x, 10), 255]);
    };
    expect(await corners({ tiling: [2, 1] })).toEqual([red, green, red, green]);
    expect(await corners({ offset: [0.25, 0.5] })).toEqual([blue, white, white, blue]);
    expect(await corners({ scroll: [0.5, 0] })).toEqual([red, green, green, red]);
    expect(await corners({ scroll: [0.5, 0] }, 1)).toEqual([green, green, red, red]);
  });

  it('reads PNG, JPEG, WebP and TGA, with alpha from brightness where there is no channel', async () => {
    const job = { ...route, background: [0, 0, 1] } as const;
    const textured = (...textures: string[]) => textures.map((texture) => ({ material: { texture } }));
    const dim = [0.5, 0, 0.5];
    const formats = textured('dim-red.png', 'dim-red.jpg', 'dim-red.webp', 'dim-red.tga', 'half-green.webp');
    expectRow(await draw(row(...formats), job), dim, dim, dim, dim, [0, 0.5, 0.5]);
    const chosen = row(
      { material: { texture: 'dim-red.png', alphaSource: 'texture' } },
      { material: { texture: 'dim-red.png', blend: 'opaque', alphaCutoff: 0.9 } },
      { material: { texture: 'glow.png', alphaSource: 'brightness' } },
      { material: { texture: 'glow.png', blend: 'premultiplied' } },
    );
    expectRow(await draw(chosen, job), [0.5, 0, 0], [0.5, 0, 0], dim, [0.5, 0, 1]);
    const halves = await draw(square({ material: { texture: 'halves.tga' } }), route);
    expectClose([...halves.at(40, 34), ...halves.at(40, 46)], levels(1, 0, 0, 0, 0, 0.5), 1);
  });

  it.each([1, 1 / 2, 1 / 4, 1 / 8, 0.3])(
    'leaves no dark fringe on white at scale %d, at any size',
    async (resolutionScale) => {
      const systems = ['puff.png', 'on-black.png', ''].map((texture) => ({
        name: texture,
        main: { startSpeed: 0, startSize: { min: 0.1, max: 8 } },
        emission: { rateOverTime: 0, bursts: [{ count: 30 }] },
        shape: { shapeType: 'sphere', radius: 2 },
        material: { texture, resolutionScale },
      }));
      const picture = await draw(systems, { ...route, background: [1, 1, 1] });
      expect(picture.warnings).toEqual([]);
      expect(picture.darkest()).toBeGreaterThanOrEqual(253);
      expect((await draw(systems, route)).at(40, 40)[0]).toBeGreaterThan(200);
    },
  );

  it('blends each frame into the next, wraps a loop, and holds the end of a single run', async () => {
    const material = { texture: 'quarters.png', flipbookBlending: true };
    const sheet = (settings: object, startLifetime = 5) => ({
      main: { startLifetime },
      material,
      textureSheetAnimation: { numTilesX: 2, numTilesY: 2, ...settings },
    });
    const fps = (fps: number, more = {}) => sheet({ timeMode: 'fps', fps, ...more });
    const systems = row(
      fps(0.25),
      fps(1.5),
      fps(3.5),
      fps(1.5, { animation: 'singleRow', rowMode: 'custom' }),
      sheet({}, 8 / 7),
    );
    expectRow(
      await draw(systems, { ...route, time: 1 }),
      [0.75, 0.25, 0],
      [0, 0.5, 0.5],
      [1, 0.5, 0.5],
      [0.5, 0.5, 0],
      [1, 1, 1],
    );
  });

  const burning = (dissolve: object) =>
    square({
      ...filling,
      main: { startSize: 8, startColor: [0, 0, 1, 1] },
      material: { dissolve: { edgeColor: [1, 0, 0, 1], glowColor: [0, 1, 0, 1], ...dissolve } },
    });

  it("colours a dissolve's edge and glow by their formula, over a noise texture stretched to its range", async () => {
    const picture = await draw(
      burning({ amount: 0.25, noiseTexture: 'ramp.png', edgeWidth: 0.2, glowWidth: 0.5 }),
      route,
    );
    const band = (share: number) => (share >= 1 ? 0 : 1 - share * share * (3 - 2 * share));
    for (const x of [5, 19, 23, 28, 45, 70]) {
      const d = Math.round((x / 79) * 255) / 255 - 0.25;
      const [edge, glow] = [band(d / 0.2), band(d / 0.5) / 2];
      expectClose(picture.at(x, 40), d < 0 ? [0, 0, 0] : levels(edge, glow * (1 - edge), (1 - glow) * (1 - edge)), 1.5);
    }
  });

  it('is whole with no edge at amount 0, gone at 1, and goes evenly between', async () => {
    const whole = await draw(burning({ amount: { curve: ramp(0, 0) }, noiseTexture: 'ramp.png' }), route);
    expect(whole.largestDifference(await draw(burning({}), route))).toBe(0);
    expect((await draw(burning({ amount: 1, noiseTexture: 'ramp.png' }), route)).lit().count).toBe(0);
    for (const shape of ['noise', 'direction']) {
      for (const amount of [0.1, 0.5, 0.9]) {
        const picture = await draw(burning({ amount, shape, noiseStrength: 0.5, noiseScale: 20 }), route);
        expectClose([picture.lit().count / 80 ** 2], [1 - amount], 0.05);
      }
    }
  });

  it('bends the picture by its strength in metres, along a normal map that turns with the particle', async () => {
    const material = { blend: 'distortion', distortionTexture: 'right.png', distortionStrength: 0.5 };
    const boxUnder = async (startRotation: number) => {
      const heat = square({ ...filling, name: 'Heat', main: { startSize: 8, startRotation }, material });
      const { x, y } = (await draw([heat, square()], route)).lit();
      return [x[0] + x[1], y[0] + y[1]].map((sum) => sum / 2);
    };
    expectClose([...(await boxUnder(0)), ...(await boxUnder(90))], [35, 40, 40, 35], 0.5);
  });

  it.each([
    ['cut.png', /damaged/],
    ['cut.tga', /damaged/],
    ['huge.png', /40000×4 pixels/],
  ])('names %s in a warning, in every slot', async (file, cause) => {
    const systems = [
      kinds.billboard({ texture: `./${file}` }),
      kinds.billboard({ dissolve: { amount: 0.5, noiseTexture: `././${file}` } }),
      kinds.billboard({ blend: 'distortion', distortionTexture: `./././${file}` }),
      kinds.trail({ texture: file }),
    ];
    const picture = await draw(
      systems.map((system, i) => ({ ...system, name: `${i}` })),
      route,
    );
    expect(picture.warnings).toHaveLength(4);
    for (const warning of picture.warnings)
      expect([warning, warning]).toEqual([expect.stringContaining(file), expect.stringMatching(cause)]);
    expect(picture.lit().count).toBeGreaterThan(0);
  });

  it('draws trails just behind their own particles, whatever the order of the system', async () => {
    const comet = (sortingOrder: number) =>
      square({
        ...moving,
        renderer: { sortingOrder },
        trails: {},
        trailMaterial: { texture: 'builtin:white', tint: [1, 0, 0, 1] },
      });
    const veil = square({ ...filling, name: 'Veil', main: { startSize: 8, startColor: [0, 0, 1, 1] } });
    const over = await draw([comet(1), veil], { ...route, time: 0.5 });
    expect([over.at(60, 40), over.at(45, 40)]).toEqual([
      [255, 0, 0],
      [255, 255, 255],
    ]);
    expect((await draw([comet(-1), veil], { ...route, time: 0.5 })).at(60, 40)).toEqual([0, 0, 255]);
  });
});
