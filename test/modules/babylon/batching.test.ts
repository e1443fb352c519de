import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { EffectInstance, Rgba } from '../../../modules';
import { SceneAdapter } from '../../../modules/babylon/scene-adapter';
import { shiningIn } from '../../../modules/babylon/shading/bind-draw';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const game = useGames();
const grey = (level: number, alpha = 1): Rgba => [level, level, level, alpha];
const additive = { blend: 'additive' };

describe.each(backends)('drawing together from the %s', (backend) => {
  it('draws tinted instances and their trails in one call, and follows them as they come and go', async () => {
    const { load, frame } = game(backend);
    const trails = { mode: 'ribbon' };
    const prefab = await load({ ...square({ main: { startSize: 1 }, material: additive, trails }) });
    const row = [0.2, 0.4, 0.6, 0.8].map((level, i) =>
      prefab.spawn({ position: [2 * i - 3, 0, 0], tint: grey(level) }),
    );
    const levels = async () => {
      const { at, drawCalls } = await frame();
      return [...[8, 24, 40, 56].map((x) => at(x, 32)[0]), drawCalls];
    };
    expect(await levels()).toEqual([51, 102, 153, 204, 1]);
    row[1].dispose();
    row[2].visible = false;
    expect(await levels()).toEqual([51, 0, 0, 204, 1]);
  });

  it('gives a large system a call of its own', async () => {
    const { load, frame } = game(backend);
    const prefab = await load(square({ main: { maxParticles: 30_000 }, material: additive }));
    const [large] = [0.2, 0.4].map((level) => prefab.spawn({ tint: grey(level) }));
    expect((await frame()).drawCalls).toBe(1);
    large.systems[0].emit({ startSize: 0 }, 25_000);
    const apart = await frame();
    expect([apart.drawCalls, apart.at(32, 32)[0]]).toEqual([2, 153]);
    large.dispose();
    expect((await frame()).at(32, 32)[0]).toBe(102);
  });

  /** The right half shows the scene from behind. */
  function splitScreen({ scene, camera }: ReturnType<typeof game>) {
    const behind = new FreeCamera('behind', new Vector3(0, 0, 4), scene);
    behind.setTarget(Vector3.Zero());
    [camera.viewport, behind.viewport] = [new Viewport(0, 0, 0.5, 1), new Viewport(0.5, 0, 0.5, 1)];
    scene.activeCameras = [camera, behind];
  }

  it.each([Infinity, 0])('sorts particles for each camera, when systems are large from %d', async (mostShared) => {
    const played = game(backend);
    SceneAdapter.of(played.scene).effects.batcher.mostShared = mostShared;
    const prefab = await played.load(square({ main: { startSize: 0.5 }, renderer: { sortMode: 'depth' } }));
    const [system] = prefab.spawn().systems;
    system.emit({ position: [0, 0, 1], startColor: grey(0.2) }, 1);
    system.emit({ position: [0, 0, -1], startColor: grey(0.6) }, 1);
    expect((await played.frame()).at(32, 32)[0]).toBe(153);
    splitScreen(played);
    const { at } = await played.frame();
    expect([at(16, 32)[0], at(48, 32)[0]]).toEqual([153, 51]);
  });

  it('orders instances for each camera, and steps them once', async () => {
    const played = game(backend);
    const { load, frame } = played;
    splitScreen(played);
    const prefab = await load(square({ main: { startSize: 0.5 } }));
    const near = prefab.spawn({ position: [0, 0, -1], tint: grey(1) });
    prefab.spawn({ position: [0, 0, 1], tint: grey(0.2) });
    const { at, drawCalls } = await frame(2);
    expect([at(16, 32)[0], at(48, 32)[0], drawCalls]).toEqual([255, 51, 2]);
    expectClose([near.time], [2 / 60]);
  });
});

describe('a draw that is uploaded piece by piece', () => {
  const places = [-3, -1, 1, 3];
  /** Squares that show, far apart among the records. */
  function scatter(system: EffectInstance['systems'][number], y: number, level: number) {
    for (const x of places) {
      system.emit({ startSize: 0 }, 4500);
      system.emit({ position: [x, y, 0], startSize: 1, startColor: grey(level) }, 1);
    }
  }
  function loadMany({ scene, load }: ReturnType<typeof game>, sortMode = 'none') {
    SceneAdapter.of(scene).effects.batcher.mostCachedWords = 0;
    return load(square({ main: { maxParticles: 19_000 }, emission: burstOf(0), renderer: { sortMode } }));
  }

  it.each(['none', 'depth'])('has each record once, sorted by %s, as it grows and shrinks', async (sortMode) => {
    const played = game();
    const { frame } = played;
    const prefab = await loadMany(played, sortMode);
    const [upper, lower] = [prefab.spawn(), prefab.spawn()];
    const rows = async () => {
      const { at, drawCalls } = await frame();
      return [...[16, 48].map((y) => [8, 24, 40, 56].map((x) => at(x, y)[0])), drawCalls];
    };
    scatter(upper.systems[0], 2, 0.2);
    expect(await rows()).toEqual([Array(4).fill(51), Array(4).fill(0), 1]);
    scatter(lower.systems[0], -2, 0.6);
    expect(await rows()).toEqual([Array(4).fill(51), Array(4).fill(153), 1]);
    upper.clear();
    expect(await rows()).toEqual([Array(4).fill(0), Array(4).fill(153), 1]);
  });

  it('has those that a listener adds to a system that was queued already', async () => {
    const played = game();
    const { load, frame } = played;
    const [system] = (await loadMany(played)).spawn().systems;
    system.emit({ startSize: 0 }, 1);
    const brief = await load(square({ main: { loop: false, duration: 0.05, startLifetime: 0.05, startSize: 0 } }));
    let hasEnded = false;
    brief.spawn().onFinished(() => ((hasEnded = true), scatter(system, 0, 0.4)));
    let last = await frame();
    while (!hasEnded) last = await frame();
    expect([8, 24, 40, 56].map((x) => last.at(x, 32)[0])).toEqual(Array(4).fill(102));
  });
});

it('draws systems of different prefabs together if only their cell of a sheet differs', async () => {
  const { load, frame } = game();
  const cell = (startFrame: number) =>
    square({ material: { texture: '' }, textureSheetAnimation: { numTilesX: 2, frameOverTime: 0, startFrame } });
  (await load(cell(0))).spawn({ position: [-2, 0, 0] });
  (await load(cell(0.5))).spawn({ position: [2, 0, 0] });
  const { at, drawCalls } = await frame();
  // The two halves of the dot, each bright at its cut edge.
  expect([at(22, 32)[0] > at(10, 32)[0], at(42, 32)[0] > at(54, 32)[0], drawCalls]).toEqual([true, true, 1]);
});

describe('materials that take different branches of one shader', () => {
  const dot = (material = {}, rest = {}) => square({ material: { texture: 'builtin:dot', ...material }, ...rest });
  const distorting = { blend: 'distortion', distortionStrength: 0.5 };
  const mapped = { ...distorting, distortionTexture: 'builtin:ring', distortionScroll: [0.1, 0] };

  it.each([
    ['a flipbook', dot(), dot({}, { textureSheetAnimation: { numTilesX: 2 } })],
    ['a moved texture', dot({ tiling: [2, 2] }), dot({ tiling: [3, 2] }, { textureSheetAnimation: { numTilesX: 2 } })],
    ["a dissolve's noise", dot(), dot({ dissolve: { amount: 0.2, noiseTexture: 'builtin:dot' } })],
    ['a normal map', dot(distorting), dot(mapped)],
  ])('give the picture of drawing one by one: %s', async (_, ...systems) => {
    const { scene, load, frame } = game();
    const behind = square({ main: { startSize: 12 }, material: { texture: 'builtin:missing', blend: 'opaque' } });
    (await load(behind)).spawn({ position: [0, 0, 2] });
    const empty = await frame();
    for (const [i, system] of systems.entries()) (await load(system)).spawn({ position: [4 * i - 2, 0, 0] });
    const together = await frame(4);
    SceneAdapter.of(scene).effects.batcher.mostShared = 0;
    const apart = await frame(4, 0);
    expect(together.drawCalls).toBe(apart.drawCalls - 1);
    expect(together.pixels).not.toEqual(empty.pixels);
    expectClose([...together.pixels], [...apart.pixels], 1);
  });
});

it("keeps each side of the scene's own transparent mesh, and merges past one that is elsewhere", async () => {
  const { scene, load, frame } = game();
  const pane = CreatePlane('pane', { size: 2 }, scene);
  pane.material = Object.assign(new StandardMaterial('smoked', scene), { alpha: 0.5, disableLighting: true });
  const prefab = await load(square({ main: { startSize: 0.5 }, material: additive }));
  await scene.whenReadyAsync();
  prefab.spawn({ position: [0, 0, 2], tint: grey(0.4) });
  prefab.spawn({ position: [0, 0, -1], tint: grey(0.2) });
  const between = await frame();
  expectClose([between.at(32, 32)[0], between.drawCalls], [102 / 2 + 51, 3], 0.6);
  pane.position.x = 3.5;
  pane.scaling.setAll(0.2);
  const beside = await frame();
  expect([beside.at(32, 32)[0], beside.drawCalls]).toEqual([153, 2]);
});

it('gives the picture of drawing one by one, for any mix of blends, orders and places', async () => {
  const { load, frame } = game();
  const kinds = ['alpha', 'additive', 'multiply'].flatMap((blend) =>
    [-1, 0, 2].map((sortingOrder) => ({ blend, sortingOrder })),
  );
  const prefabs = await Promise.all(
    kinds.map(({ blend, sortingOrder }) =>
      load(square({ main: { startSize: 1 }, material: { blend }, renderer: { sortingOrder } })),
    ),
  );
  const thing = fc.record({
    kind: fc.nat(8),
    column: fc.integer({ min: -1, max: 1 }),
    level: fc.integer({ min: 1, max: 4 }),
  });
  let [drawn, calls] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.array(thing, { minLength: 6, maxLength: 14 }), async (things) => {
      // Each column lies along one line of sight, with the first thing nearest.
      const instances = things.map(({ kind, column, level }, i) =>
        prefabs[kind].spawn({ position: [(column * (4 + i / 8) * 3) / 4, 0, i / 8], tint: grey(level / 5, 0.5) }),
      );
      const { at, drawCalls } = await frame();
      instances.forEach((instance) => instance.dispose());
      const inOrder = things.toReversed().sort((a, b) => kinds[a.kind].sortingOrder - kinds[b.kind].sortingOrder);
      for (const column of [-1, 0, 1]) {
        let expected = 0;
        for (const { kind, level } of inOrder.filter((each) => each.column === column)) {
          const { blend } = kinds[kind];
          if (blend === 'multiply') expected *= 0.5 + level / 10;
          else expected = Math.min(expected * (blend === 'alpha' ? 0.5 : 1) + level / 10, 1);
        }
        expectClose([at(32 + 24 * column, 32)[0]], [255 * expected], 3);
      }
      drawn += things.length;
      calls += drawCalls;
    }),
    { seed: 3, numRuns: 25 },
  );
  expect(calls).toBeLessThan(0.7 * drawn);
});

it('gives each scrolling texture of a draw its own clock', async () => {
  const { load, frame } = game();
  const prefab = await load(square({ material: { ...additive, texture: '', scroll: [1, 0] } }));
  prefab.spawn({ position: [-2, 0, 0] });
  await frame(2, 0.25);
  prefab.spawn({ position: [2, 0, 0] });
  const { at, drawCalls } = await frame(2);
  // The older dot has gone half way, and so lies at the edges.
  expect([at(16, 32)[0] < 20, at(23, 32)[0] > 200, at(48, 32)[0] > 200, drawCalls]).toEqual([true, true, true, 1]);
});

it('shares a few lights among many instances, nearest first', async () => {
  const { scene, load, frame } = game();
  const prefab = await load({ ...square({ lights: { ratio: 1, maxLights: 1 } }), emission: burstOf(3) });
  for (let z = 29; z >= 0; z--) prefab.spawn({ position: [0, 0, z] });
  await frame();
  expect(shiningIn(scene).map(({ position }) => position.z)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});
