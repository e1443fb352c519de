/** Settings of a game's scene that change how particles are shaded. Each is switched on while they play. */
import { describe, expect, it } from 'vitest';
import { square } from '../../support/pictures';
import { usePlay } from '../../support/play';
import { expectClose } from '../../support/simulation';

const play = usePlay();
const apis = ['webgl2', 'webgpu'] as const;
const orange = [0.8, 0.5, 0.2];

/** A square of 1 m. */
const tile = (position: number[], material = {}, more = {}) =>
  square({
    name: `${position}`,
    transform: { position },
    main: { startSize: 1, startLifetime: 1e3, startColor: [...orange, 1] },
    material,
    ...more,
  });

/** Each way of being drawn, in a column at X = −1, and the rows of the picture that they are on. */
const column = [
  tile([-1, 3, 0]),
  tile([-1, 1.5, 0], { blend: 'additive', resolutionScale: 0.5 }),
  tile([-1, 0, 0], { blend: 'premultiplied', softDistance: 0.5 }),
  tile([-1, -1.5, 0.5], { blend: 'opaque' }, { renderer: { renderMode: 'mesh' } }),
];
const rows = [8, 20, 32, 44];

describe.each(apis)('on %s', (api) => {
  it('exposes, tone maps and grades particles as it does a wall, and they never blink', async () => {
    const seen = await play(api, { column, rows, orange }, async (game, { column, rows, orange }) => {
      game.wall({ x: 1, width: 1, color: orange });
      await (await game.load(column)).spawn().whenReady();
      const settings = game.scene.imageProcessingConfiguration;
      const colorCurves = Object.assign(new game.ColorCurves(), { globalSaturation: -60 });
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 4, i & 1, i & 2, 1].map((on) => (on ? 255 : 0)));
      const colorGradingTexture = new game.RawTexture3D(Uint8Array.from(corners), 2, 2, 2, 5, game.scene, false);
      const seen = [];
      await game.settle();
      for (const change of [
        {},
        { exposure: 0.4, toneMappingEnabled: true, toneMappingType: 1 },
        { exposure: 2 },
        {
          toneMappingType: 2,
          contrast: 1.5,
          vignetteEnabled: true,
          vignetteCenterY: 0.5,
          colorCurves,
          colorCurvesEnabled: true,
          colorGradingTexture,
          colorGradingEnabled: true,
        },
        { isEnabled: false },
      ]) {
        Object.assign(settings, change);
        const atOnce = game.draw().at(23, rows[0]);
        const { at } = await game.settle();
        seen.push({ atOnce, particles: rows.flatMap((y) => at(23, y)), wall: rows.flatMap((y) => at(40, y)) });
      }
      return seen;
    });
    for (const { particles, wall, atOnce } of seen) {
      expectClose(particles, wall, 2);
      expect(Math.max(...atOnce)).toBeGreaterThan(50);
    }
    expect(new Set(seen.map(({ wall }) => `${wall}`)).size).toBe(4);
  });

  it('keeps the glow of a faint particle that is brighter than white, and leaves a multiplying one alone', async () => {
    const main = { startSize: 1, startLifetime: 1e3, startColor: [1, 1, 1, 0.25] };
    const systems = [
      tile([-1, 0, 0], { blend: 'additive', intensity: 8 }, { main }),
      tile([1, 0, -0.1], { blend: 'multiply' }, { main }),
    ];
    const [plain, exposed] = await play(api, systems, async (game, systems) => {
      game.wall({ x: 1, width: 2, color: [1, 1, 1] });
      await (await game.load(systems)).spawn().whenReady();
      const plain = (await game.settle()).row(32);
      game.scene.imageProcessingConfiguration.exposure = 0.5;
      return [plain, (await game.settle()).row(32)];
    });
    const dimmed = 0.5 ** (1 / 2.2);
    expect(plain[23]).toBeGreaterThan(140);
    expectClose([exposed[23], exposed[40]], [plain[23] * dimmed, 255 * dimmed], 1.5);
  });

  it('cuts particles by each of the six clip planes', async () => {
    const seen = await play(api, { column, rows }, async (game, { column, rows }) => {
      await (await game.load(column)).spawn().whenReady();
      const seen = [];
      for (const name of ['clipPlane6', 'clipPlane5', 'clipPlane4', 'clipPlane3', 'clipPlane2', 'clipPlane'] as const) {
        game.scene[name] = new game.Plane(-1, 0, 0, -1);
        const { at } = await game.settle();
        seen.push(rows.map((y) => [at(21, y)[0], at(26, y)[0]]));
        game.scene[name] = new game.Plane(0, 0, 1, -50);
      }
      return seen;
    });
    expect(seen).toEqual(Array(6).fill(Array(4).fill([0, 204])));
  });

  it('sorts and softens particles against logarithmic depth as against plain depth', async () => {
    const slanted = tile(
      [1, 1.5, 0.5],
      {},
      { main: { startSize: 3, startLifetime: 1e3 }, renderer: { renderMode: 'horizontalBillboard' } },
    );
    const systems = [...column, slanted, tile([1, -2, 1])];
    const [plain, logarithmic, plainAgain] = await play(api, { systems, rows }, async (game, { systems, rows }) => {
      const { material } = game.wall({ z: 0.25, color: [0, 0, 1] });
      await (await game.load(systems)).spawn().whenReady();
      // One that no mesh has says nothing of the depth buffer.
      new game.StandardMaterial('unused', game.scene).useLogarithmicDepth = true;
      const seen = [];
      for (const isOn of [false, true, false]) {
        material.useLogarithmicDepth = isOn;
        const { row } = await game.settle();
        seen.push([...rows, 19, 22].flatMap((y) => row(y)));
      }
      return seen;
    });
    expectClose(
      [0, 1, 2, 3].map((i) => plain[64 * i + 23]),
      [204, 204, 102, 204],
      1,
    );
    expect([plain[64 * 3 + 38], plain[64 * 4 + 40], plain[64 * 5 + 40]]).toEqual([0, 255, 0]);
    expectClose(logarithmic, plain, 1);
    expect(plainAgain).toEqual(plain);
  });
});

describe('each eye sees what a camera in its place does', () => {
  const main = { startSize: 3, startSpeed: 0, startLifetime: 1e3 };
  // On the wall, from a box that reaches almost to the eyes.
  const decal = square({
    transform: { position: [0.5, -2.5, -1.5], rotation: [-90, 0, 0] },
    main: { startLifetime: 1e3, startSize3D: true, startSize: 1, startSizeY: 1, startSizeZ: 4 },
    renderer: { renderMode: 'decal' },
  });
  const haze = tile([1.5, 0, -0.5], { blend: 'distortion', distortionStrength: 0.5 }, { main });

  it.each([
    ['in a stereo rig', 'webgl2'],
    ['in a stereo rig', 'webgpu'],
    ['with multiview', 'webgl2'],
  ] as const)('%s, on %s', async (kind, api) => {
    const input = { systems: [...column, haze, decal], isMultiview: kind === 'with multiview' };
    const { alone, together } = await play(api, input, async (game, { systems, isMultiview }) => {
      const { scene, camera } = game;
      game.wall({ z: 0.25, color: [0, 0, 1] });
      game.wall({ x: 1.5, z: 0.2, width: 0.5, color: [0, 1, 0] });
      // It hides another part of the column from each eye.
      game.wall({ x: -0.5, z: -2, width: 0.1, color: [0, 1, 1] }).scaling.z = 0.01;
      const instance = (await game.load(systems)).instantiate({ manualClock: true });
      instance.seek(0.1);
      await instance.whenReady();
      const eyes = [-0.25, 0.25].map((x) => {
        const eye = new game.FreeCamera('eye', new game.Vector3(x, 0, -4), scene);
        if (!isMultiview) Object.assign(eye.viewport, { y: x < 0 ? 0 : 0.5, height: 0.5 });
        return Object.assign(eye, { fov: camera.fov, minZ: camera.minZ, maxZ: camera.maxZ });
      });
      const alone = [];
      for (scene.activeCamera of eyes) alone.push(await game.settle());

      // As WebXR's camera sets itself up.
      camera.cameraRigMode = game.Camera.RIG_MODE_CUSTOM;
      camera.rigCameras.push(...eyes);
      scene.activeCamera = camera;
      if (isMultiview) camera.outputRenderTarget = new game.MultiviewRenderTarget(scene, { width: 64, height: 64 });
      camera._renderingMultiview = isMultiview;
      const canvas = await game.settle();
      const together = isMultiview ? game.eyesIn(camera.outputRenderTarget!) : [canvas, canvas];
      const levels = ({ row }: typeof canvas, eye: number) =>
        Array.from({ length: 64 }, (_, y) => y)
          .filter((y) => isMultiview || y < 32 === (eye === 1))
          .flatMap((y) => [...row(y), ...row(y, 1)]);
      return { alone: alone.map(levels), together: together.map(levels) };
    });
    const differing = (a: number[], b: number[]) => a.filter((level, i) => Math.abs(level - b[i]) > 2).length;
    expect(differing(alone[0], alone[1])).toBeGreaterThan(100);
    expect(alone[1]).toContain(102);
    expect([0, 1].map((eye) => differing(alone[eye], together[eye]))).toEqual([0, 0]);
  });
});

it('splats what it draws as quads, with image processing, clip planes and logarithmic depth at once', async () => {
  const dust = square({
    main: { maxParticles: 30_000, startSize: 0.25, startLifetime: 1e3, startColor: [0.5, 0.4, 0.3, 0.5] },
    material: { blend: 'additive' },
  });
  const picture = (splats: boolean) =>
    play('webgpu', { dust, splats }, async (game, { dust, splats }) => {
      const { scene } = game;
      if (splats) game.batcher.mostShared = game.passes.splatsFrom = 0;
      game.wall({ z: 0.25 }).material.useLogarithmicDepth = true;
      scene.clipPlane3 = new game.Plane(1, 0, 0, -1.5);
      const settings = {
        exposure: 3,
        contrast: 1.2,
        toneMappingEnabled: true,
        whiteBalanceEnabled: true,
        temperature: 4000,
      };
      Object.assign(scene.imageProcessingConfiguration, settings, { vignetteEnabled: true, vignetteCenterY: 0.7 });
      const instance = (await game.load([dust])).spawn();
      // Each is 2 pixels square, and the top row is behind the wall.
      for (let i = 0; i < 49; i++)
        instance.systems[0].emit({ position: [(i % 7) - 3, Math.floor(i / 7) - 3, i < 42 ? 0 : 1] }, 1);
      await instance.whenReady();
      const { row } = await game.settle();
      const levels = Array.from({ length: 64 }, (_, y) => row(y)).flat();
      return { levels, hasSplatted: scene.materials.some(({ name }) => name === 'kunai splats') };
    });
  const [quads, splats] = [await picture(false), await picture(true)];
  expect([quads.hasSplatted, splats.hasSplatted]).toEqual([false, true]);
  expect(quads.levels.filter(Boolean)).toHaveLength(4 * 5 * 6);
  expect(new Set(quads.levels).size).toBeGreaterThan(10);
  expectClose(splats.levels, quads.levels, 1);
});

it.each([
  ['webgpu compatibility', 'cpu', [expect.stringContaining('compatibility mode')]],
  ['webgpu compatibility, multisampled, with the highest limits', 'gpu', []],
] as const)('draws every kind of system on %s, where a GPU system runs on the %s', async (api, backend, notices) => {
  const haze = tile([3, 3, 0], { blend: 'distortion' });
  const many = tile([3, -3, 0], { blend: 'additive' }, { main: { maxParticles: 30_000, startSpeed: 0 } });
  const systems = [{ ...column[0], backend: 'gpu' }, ...column.slice(1), haze, many];
  const seen = await play(api, { systems, rows }, async (game, { systems, rows }) => {
    game.wall({ z: 0.25, color: [0, 0, 1] });
    game.passes.splatsFrom = 25_000;
    const prefab = await game.load(systems);
    await prefab.preload();
    const { notices, systems: handles } = prefab.spawn();
    const { at } = await game.settle();
    return { notices, backend: handles[0].backend, reds: rows.map((y) => at(23, y)[0]), wall: at(40, 32) };
  });
  expectClose(seen.reds, [204, 204, 102, 204], 1);
  expect(seen).toMatchObject({ wall: [0, 0, 255], backend, notices });
});
