/** What effects do to the game's own meshes and materials. */
import { describe, expect, it } from 'vitest';
import { square } from '../../support/pictures';
import { usePlay } from '../../support/play';
import { expectClose } from '../../support/simulation';

const play = usePlay();

const lamp = square({
  transform: { position: [0, 0, -2] },
  main: { startLifetime: 1e3 },
  renderer: { renderMode: 'none' },
  lights: { ratio: 1, range: 6, intensity: 2, sizeAffectsRange: false, color: [1, 0, 0, 1], maxLights: 1 },
});

const halfGone = {
  shape: 'direction',
  direction: [1, 0, 0],
  noiseStrength: 0,
  amount: 0.5,
  edgeWidth: 0,
  glowWidth: 0,
  insideColor: [0, 0, 1, 1],
};

describe.each(['webgl2', 'webgpu'] as const)('on %s', (api) => {
  it('lights each kind of material as a point light does, compiles nothing in play, and leaves nothing while idle', async () => {
    const seen = await play(api, lamp, async (game, lamp) => {
      const { scene, StandardMaterial, PBRMaterial, Vector3 } = game;
      const kinds = [
        new StandardMaterial('frozen', scene),
        Object.assign(new PBRMaterial('PBR', scene), { metallic: 0, roughness: 0.4 }),
        game.litNodeMaterial(scene),
      ];
      const walls = kinds.map((material, i) => Object.assign(game.wall({ x: i - 1, width: 1 }), { material }));
      new game.HemisphericLight('sky', new Vector3(0, 0, -1), scene).intensity = 0.2;
      await scene.whenReadyAsync();
      const dark = (await game.settle()).row(30);
      kinds[0].freeze();

      // As one of an asset container is.
      const kept = Object.assign(new StandardMaterial('kept', scene), { useSpecularOverAlpha: true });
      scene.removeMaterial(kept);
      let blinks = 0;
      const frames = setInterval(() => (blinks += Number(`${game.draw().row(30)}` !== `${dark}`)), 10);
      const prefab = await game.load([lamp]).finally(() => clearInterval(frames));
      // What comes later has the lights from its first shader on.
      const later = Object.assign(new StandardMaterial('later', scene), {
        twoSidedLighting: true,
        backFaceCulling: false,
      });
      walls.push(Object.assign(game.wall({ x: 2, width: 1 }), { material: later }));
      walls.push(Object.assign(game.wall({ x: -2, width: 1 }), { material: kept }));
      const idle = (await game.settle()).row(30);
      const counts = () => [scene.lights.length, ...walls.map(({ lightSources }) => lightSources.length)];
      const countsBefore = counts();

      const compiles = game.compiles();
      const flash = prefab.spawn();
      const lit = (await game.settle()).row(30);
      flash.dispose();
      const idleAgain = game.draw().row(30);
      const [compiled, countsAfter] = [game.compiles() - compiles, counts()];

      kinds[0].unfreeze();
      const light = Object.assign(new game.PointLight('own', new Vector3(0, 0, -2), scene), { intensity: 2, range: 6 });
      light.specular = light.diffuse.set(1, 0, 0);
      return { blinks, compiled, countsBefore, countsAfter, idle, idleAgain, lit, own: (await game.settle()).row(30) };
    });
    const ones = Array(6).fill(1);
    expect(seen).toMatchObject({ blinks: 0, compiled: 0, countsBefore: ones, countsAfter: ones, idleAgain: seen.idle });
    for (const x of [16, 24, 32, 40, 48]) expect(seen.lit[x]).toBeGreaterThan(seen.idle[x] + 15);
    expectClose(seen.lit, seen.own, 1);
  });

  it("lights a material that has no light of the game's, or no room for another", async () => {
    const seen = await play(api, lamp, async (game, lamp) => {
      const { scene, Vector3 } = game;
      const [unlit, full] = [-1, 1].map((x) => game.wall({ x, width: 2 }));
      for (const { material } of [unlit, full])
        Object.assign(material, { disableLighting: false, maxSimultaneousLights: 1 });
      const sky = new game.HemisphericLight('sky', new Vector3(0, 0, -1), scene);
      sky.specular = sky.diffuse.set(0, 1, 0);
      sky.excludedMeshes.push(unlit);
      await (await game.load([lamp])).spawn().whenReady();
      const { at } = await game.settle();
      scene.lightsEnabled = false;
      return [at(19, 32), at(44, 32), (await game.settle()).at(44, 32)];
    });
    const [[red]] = seen;
    expect(red).toBeGreaterThan(100);
    expect(seen).toEqual([
      [red, 0, 0],
      [red, 255, 0],
      [0, 0, 0],
    ]);
  });

  it('cuts the glow, the highlight, the outline and the overlay of a dissolving mesh, and gives them back', async () => {
    const seen = await play(api, halfGone, async (game, dissolve) => {
      const { scene, Color3 } = game;
      const options = { mainTextureFixedSize: 64, blurKernelSize: 4, blurHorizontalSize: 0.3, blurVerticalSize: 0.3 };
      const bars = Array.from({ length: 4 }, () => game.wall({ width: 6, color: [0, 0, 1] }));
      bars.forEach((bar, i) => (bar.scaling.set(1, 0.04, 0.1), bar.position.set(0, 3 - 2 * i, 0)));
      const glow = new game.GlowLayer('glow', scene, options);
      glow.addIncludedOnlyMesh(bars[0]);
      glow.customEmissiveColorSelector = (_mesh, _part, _material, color) => color.set(1, 0, 0, 1);
      Object.assign(bars[2], { renderOutline: true, outlineColor: Color3.Red() });
      bars[2].bakeCurrentTransformIntoVertices().outlineWidth = 0.3;
      Object.assign(bars[3], { renderOverlay: true, overlayColor: Color3.Red() });
      /** The most red about each bar, near its left end and near its right. */
      async function reds() {
        await scene.whenReadyAsync();
        const { at } = await game.settle();
        const most = (x: number, y: number) => Math.max(...[-5, -4, -3, 0, 3, 4].map((step) => at(x, y + step)[0]));
        return [8, 24, 40, 56].map((y) => [most(14, y) > 30, most(50, y) > 30]);
      }
      await reds();
      const instance = (await game.load([], { meshes: [{ dissolve }] })).instantiate({ manualClock: true });
      instance.mesh().applyTo(bars);
      await instance.whenReady();
      // This one comes while the mesh dissolves.
      new game.HighlightLayer('highlight', scene, options).addMesh(bars[1], Color3.Red());
      const half = await reds();
      instance.dispose();
      return { half, whole: await reds() };
    });
    expect(seen).toEqual({ half: Array(4).fill([false, true]), whole: Array(4).fill([true, true]) });
  });

  it('cuts a dissolving mesh in a selection layer and in the geometry buffer', async () => {
    const seen = await play(api, halfGone, async (game, dissolve) => {
      const { scene } = game;
      const bar = game.wall({ width: 6, color: [0, 0, 1] });
      bar.scaling.set(1, 0.1, 0.1);
      const layer = Object.assign(new game.SelectionOutlineLayer('selection', scene), {
        outlineColor: game.Color3.Red(),
      });
      layer.addSelection(bar);
      const [depth] = scene.enableGeometryBufferRenderer()!.getGBuffer().textures;
      const instance = (await game.load([], { meshes: [{ dissolve }] })).instantiate({ manualClock: true });
      instance.mesh().applyTo(bar);
      await instance.whenReady();
      await scene.whenReadyAsync();
      const { at } = await game.settle();
      const metres = (await depth.readPixels()) as Float32Array;
      return [16, 48].map((x) => ({
        isOutlined: [23, 24, 25, 26].some((y) => at(x, y)[0] > 30),
        isSolid: metres[4 * (64 * 32 + x)] !== metres[0],
      }));
    });
    expect(seen).toEqual([false, true].map((isThere) => ({ isOutlined: isThere, isSolid: isThere })));
  });
});
