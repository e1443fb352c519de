import { describe, expect, it } from 'vitest';
import { levels, square } from '../../support/pictures';
import { usePlay } from '../../support/play';
import type { Game, Options } from '../../support/play-page/three-page';

const play = usePlay<Game, Options>(undefined, 'three-page');

const near = (...wanted: number[]) => wanted.map((level) => expect.closeTo(level, -0.7));
const orange = square({ main: { startColor: [1, 0.5, 0.25, 1] } });
const soft = square({ material: { softDistance: 2 } });

describe('colour', () => {
  it.each(['NoToneMapping', 'ACESFilmicToneMapping', 'AgXToneMapping'])(
    'is that of an unlit mesh under %s, on the canvas and through a composer',
    async (mapping) => {
      const rows = await play({}, { orange, mapping }, async (game, { orange, mapping }) => {
        const { three, renderer, scene, camera } = game;
        Object.assign(renderer, { toneMapping: (three as any)[mapping], toneMappingExposure: 0.8 });
        game.wall({ x: 3, width: 1 }).material.color.setRGB(1, 0.5, 0.25, 'srgb');
        await game.play([orange]);
        const composer = new game.EffectComposer(renderer);
        composer.addPass(new game.RenderPass(scene, camera));
        composer.addPass(new game.OutputPass());
        return [game.draw(), game.draw(() => composer.render())].map(({ at }) => [at(32, 32), at(56, 32)]);
      });
      for (const [particle, mesh] of rows) expect(particle).toEqual(near(...mesh));
      expect(rows[0][0][0]).toBeGreaterThan(150);
    },
  );

  it("takes three's Color as a tint, and meets either kind of fog as a mesh does", async () => {
    const rows = await play({}, square(), async ({ three, scene, renderer, wall, play, draw }, white) => {
      const tint = new three.Color(0xff8040);
      wall({ x: 3, width: 1, color: 0xff8040 });
      await play([white], { tint });
      renderer.toneMapping = three.ACESFilmicToneMapping;
      return [null, new three.Fog(0x2040ff, 1, 6), new three.FogExp2(0x2040ff, 0.2)].map((fog) => {
        scene.fog = fog;
        const { at } = draw();
        return [at(32, 32), at(56, 32)];
      });
    });
    for (const [particle, mesh] of rows) expect(particle).toEqual(near(...mesh));
    expect(new Set(rows.map(String)).size).toBe(3);
  });

  it('lights a lit particle as a diffuse mesh, by each kind of light', async () => {
    const lit = square({ material: { lit: true, lightWrap: 0 } });
    const rows = await play({}, lit, async ({ three, scene, play, draw }, lit) => {
      const mesh = new three.Mesh(new three.PlaneGeometry(2, 2), new three.MeshLambertMaterial());
      scene.add(mesh);
      const instance = await play([lit]);
      const lights = [
        new three.AmbientLight(0xff8000, 1),
        new three.HemisphereLight(0xff8080, 0x8080ff, 1),
        new three.DirectionalLight(0x80ff00, 1),
        new three.PointLight(0xffffff, 6, 5),
        new three.SpotLight(0xffffff, 6, 0, 0.5, 0.5),
      ];
      return lights.map((light) => {
        light.position.set(0, 0, 2);
        scene.add(light);
        const pair = [true, false].map((isParticle) => {
          [instance.visible, mesh.visible] = [isParticle, !isParticle];
          return draw().at(32, 32);
        });
        scene.remove(light);
        return pair;
      });
    });
    for (const [particle, mesh] of rows) {
      expect(particle).toEqual(near(...mesh));
      expect(Math.max(...particle)).toBeGreaterThan(100);
    }
  });
});

describe("the scene's depth", () => {
  const renderers: Options[] = [
    {},
    { antialias: true, stencil: true },
    { logarithmicDepthBuffer: true },
    { reversedDepthBuffer: true },
  ];

  it.each(renderers)('softens particles on the canvas and in targets, with %o', async (options) => {
    const found = await play(options, soft, async ({ three, renderer, scene, camera, wall, play, draw }, soft) => {
      wall({ z: -1 });
      await play([soft]);
      const inTarget = (options: object) => {
        const target = new three.WebGLRenderTarget(32, 32, options);
        const pixel = new Uint8Array(4);
        renderer.setRenderTarget(target);
        draw();
        renderer.readRenderTargetPixels(target, 16, 16, 1, 1, pixel);
        renderer.setRenderTarget(null);
        return pixel[0];
      };
      const flat = new three.OrthographicCamera(-4, 4, 4, -4, 0.1, 100);
      flat.position.copy(camera.position);
      return [
        draw().at(32, 32)[0],
        draw(() => renderer.render(scene, flat)).at(32, 32)[0],
        ...[
          {},
          { samples: 4 },
          { stencilBuffer: true },
          { depthTexture: new three.DepthTexture(32, 32, three.FloatType) },
        ].map(inTarget),
        inTarget({ depthBuffer: false }),
      ];
    });
    expect(found).toEqual(near(128, 128, 128, 128, 128, 128, 255));
  });

  it('hides a small layer behind solids, and bends what lies behind distortion', async () => {
    const systems = {
      small: square({ main: { startSize: 6 }, material: { resolutionScale: 0.5 } }),
      bending: square({ main: { startSize: 8 }, material: { blend: 'distortion', distortionStrength: 0.2 } }),
    };
    const { layer, plain, bent } = await play(
      { antialias: true },
      systems,
      async ({ wall, play, draw }, { small, bending }) => {
        wall({ x: 2, z: 1, width: 4, color: 0x0000ff });
        const first = await play([small]);
        const layer = draw().row(32);
        first.dispose();
        wall({ x: -2, z: -1, width: 1, color: 0xff0000 });
        const plain = draw().row(32);
        await play([bending]);
        return { layer, plain, bent: draw().row(32) };
      },
    );
    expect([layer[4], layer[20], layer[31], layer[32]]).toEqual([0, 255, 255, 0]);
    expect(bent).not.toEqual(plain);
    expect(Math.max(...bent)).toBe(255);
  });
});

describe('order', () => {
  it("keeps particles on their side of the game's glass, away from the middle of the view too", async () => {
    const red = square({ main: { startColor: [1, 0, 0, 1] } });
    const found = await play({}, red, async ({ three, scene, load, draw }, red) => {
      const glass = new three.Mesh(
        new three.PlaneGeometry(20, 20),
        new three.MeshBasicMaterial({ color: 0, transparent: true, opacity: 0.5, depthWrite: false }),
      );
      scene.add(glass);
      const prefab = await load([red]);
      await prefab.preload();
      prefab.spawn({ position: [-3, 0, 0.2] });
      prefab.spawn({ position: [0, 0, -0.2] });
      const before = draw().row(32);
      glass.renderOrder = 1;
      return [before, draw().row(32)].flatMap((row) => [row[6], row[32]]);
    });
    expect(found).toEqual(near(255, 128, 128, 128));
  });

  it('draws many effects in one call, and compiles nothing after preload', async () => {
    const found = await play({}, [orange, square({ material: { blend: 'additive' } })], async (game, systems) => {
      const prefabs = await Promise.all(systems.map((system) => game.load([system])));
      await Promise.all(prefabs.map((prefab) => prefab.preload(20)));
      const before = game.compiles();
      for (let i = 0; i < 40; i++) prefabs[i % 2].spawn({ position: [i / 10 - 2, 0, -i / 10] });
      const level = game.draw().at(32, 32)[0];
      return [level, game.renderer.info.render.calls, game.compiles() - before];
    });
    expect(found).toEqual([255, 1, 0]);
  });
});

describe('cameras', () => {
  it('each see their own layers, through their own viewport', async () => {
    const found = await play({}, soft, async ({ three, renderer, scene, camera, wall, play, draw }, soft) => {
      wall({ z: -1 }).layers.enableAll();
      const instance = await play([soft]);
      const other = camera.clone();
      other.layers.set(3);
      const split = () =>
        [camera, other].forEach((each, i) => {
          const half = new three.Vector4(32 * i, 16, 32, 32);
          renderer.setViewport(half);
          renderer.setScissor(half);
          renderer.setScissorTest(true);
          renderer.render(scene, each);
        });
      return [1, 8, 9].map((mask) => {
        if (mask > 1) instance.layerMask = mask;
        const row = draw(split).row(32);
        return [row[16], row[48]];
      });
    });
    expect(found).toEqual([near(128, 0), near(0, 128), near(128, 128)]);
  });

  it('draw for each of an array, and for a mirror in the middle of a render', async () => {
    const found = await play({}, { soft, orange }, async (game, { soft, orange }) => {
      const { three, renderer, scene, camera, play, draw } = game;
      const wall = game.wall({ z: -1 });
      const instance = await play([soft]);
      const eyes = [0, 32].map((x) => Object.assign(camera.clone(), { viewport: new three.Vector4(x, 0, 32, 64) }));
      for (const eye of eyes) eye.updateMatrixWorld();
      const array = new three.ArrayCamera(eyes);
      array.position.z = 4;
      const both = draw(() => renderer.render(scene, array)).row(32);
      instance.dispose();
      scene.remove(wall);
      const mirror = new game.Reflector(new three.PlaneGeometry(20, 20), { color: 0xbcbcbc, multisample: 0 });
      mirror.position.z = -2;
      scene.add(mirror);
      await play([orange], { position: [3, 0, 0] });
      await play([orange], { position: [-3, 0, 5] });
      draw();
      const row = draw().row(32);
      return [both[16], both[48], row[58], row[44], row[24], row[32]];
    });
    expect(found).toEqual(near(128, 128, 255, 255, 255, 0));
  });

  it('leave particles out of a render with an override material, and cut them at clipping planes', async () => {
    const found = await play({}, square(), async ({ three, renderer, scene, play, draw }, white) => {
      await play([white]);
      renderer.clippingPlanes = [new three.Plane(new three.Vector3(1, 0, 0), 0)];
      const cut = draw().row(32);
      scene.overrideMaterial = new three.MeshNormalMaterial();
      draw();
      return [cut[30], cut[34], renderer.info.render.calls];
    });
    expect(found).toEqual([0, 255, 0]);
  });
});

describe('a game', () => {
  it('has its meshes lit by particles, with nothing compiled at the spawn', async () => {
    const lamp = square({
      main: { startSize: 0.1 },
      lights: { ratio: 1, range: 6, intensity: 1, sizeAffectsRange: false },
    });
    const found = await play({}, lamp, async ({ three, scene, load, draw, compiles }, lamp) => {
      const floor = new three.Mesh(new three.PlaneGeometry(20, 20), new three.MeshLambertMaterial());
      floor.position.z = -2;
      scene.add(floor);
      const prefab = await load([lamp]);
      await prefab.preload();
      const [before, dark] = [compiles(), draw().at(34, 32)[0]];
      prefab.spawn();
      return [dark, draw().at(34, 32)[0], compiles() - before];
    });
    expect(found).toEqual([0, expect.closeTo(levels(0.4)[0], -1.3), 0]);
  });

  it('has a spawn follow its parent, and play out when that leaves the scene', async () => {
    const stream = { ...square({ main: { startLifetime: 0.2, startSize: 1 } }), emission: { rateOverTime: 60 } };
    const found = await play({}, stream, async ({ three, scene, play, draw }, stream) => {
      const parent = new three.Group();
      scene.add(parent);
      const instance = await play([stream], { parent, position: [0, 0, -2], rotation: new three.Euler(0, 0, 1) });
      parent.rotation.y = Math.PI / 2;
      const litAt = () => (draw(), draw().row(32).indexOf(255) + 4);
      const followed = litAt();
      parent.visible = false;
      const hidden = Math.max(...draw().row(32));
      parent.visible = true;
      scene.remove(parent);
      const left = litAt();
      for (let i = 0; i < 15; i++) draw();
      return [followed, hidden, left, instance.spent, parent.children.length];
    });
    expect(found).toEqual([16, 0, 16, true, 0]);
  });

  it('goes on after a lost context', async () => {
    const found = await play({}, soft, async ({ renderer, wall, play, draw, complaints }, soft) => {
      wall({ z: -1 });
      await play([soft]);
      const before = draw().at(32, 32)[0];
      const event = (name: string) => new Promise((heard) => renderer.domElement.addEventListener(name, heard));
      renderer.forceContextLoss();
      await event('webglcontextlost');
      draw();
      await new Promise((resume) => setTimeout(resume));
      renderer.forceContextRestore();
      await event('webglcontextrestored');
      complaints.length = 0;
      return [before, draw().at(32, 32)[0]];
    });
    expect(found).toEqual(near(128, 128));
  });

  it('gets back all that the effects took', async () => {
    const layer = square({ material: { resolutionScale: 0.5 } });
    const [used, left] = await play({}, layer, async ({ kunai, renderer, scene, play, draw }, layer) => {
      const count = () => [
        scene.children.length,
        renderer.info.programs!.length,
        ...Object.values(renderer.info.memory),
      ];
      await play([layer]);
      draw();
      const used = count();
      kunai.disposeEffects(scene);
      return [used, count()];
    });
    expect(Math.min(...used)).toBeGreaterThan(0);
    expect(left).toEqual([0, 0, 0, 0]);
  });

  it('is told what is wrong with a call', async () => {
    const messages = await play({}, null, async ({ kunai, scene, renderer }) => {
      const effect = { format: 'kunai-vfx', version: 1, systems: [] };
      const calls = [
        () => kunai.loadEffect(effect, scene, undefined as never),
        () => kunai.loadEffect(effect, scene, { renderer: {} as never }),
        () => kunai.loadEffect(effect, {} as never, { renderer }),
        () => kunai.updateEffects(scene, NaN),
        () => kunai.loadEffect(effect, scene, { renderer: { isWebGPURenderer: true } as never }),
      ];
      return Promise.all(calls.map(async (call) => Promise.resolve().then<unknown>(call).catch(String)));
    });
    expect(messages).toEqual(
      [
        'give the renderer',
        'expected a WebGLRenderer',
        'a Scene of three.js',
        'updateEffects.seconds',
        'Use WebGLRenderer',
      ].map((text) => expect.stringContaining(text)),
    );
  });
});

it("plays in React Three Fiber by the example's recipe, and leaves nothing with its component", async () => {
  const effect = { format: 'kunai-vfx', version: 1, systems: [square()] };
  const levels = await play({}, effect, async ({ fiber, react, recipe, renderer, draw, complaints }, effect) => {
    const { createElement, StrictMode, useEffect } = react;
    let shown: (ready: Promise<void>) => void;
    const ready = new Promise<void>((resolve) => (shown = resolve));
    function Spark() {
      const prefab = recipe.usePrefab(effect);
      useEffect(() => void (prefab && shown(prefab.spawn().whenReady())), [prefab]);
      return null;
    }
    const size = { width: 64, height: 64, top: 0, left: 0 };
    const root = await fiber
      .createRoot(renderer.domElement)
      .configure({ gl: renderer, size, frameloop: 'never', flat: true });
    const show = (...parts: any[]) =>
      root.render(createElement(StrictMode, null, createElement(recipe.Effects), ...parts));
    const store = show(createElement(Spark));
    const levelAt = (seconds: number) => draw(() => store.getState().advance(seconds)).at(32, 32)[0];
    await ready;
    const playing = levelAt(0.1);
    show();
    await new Promise((resume) => setTimeout(resume, 200));
    // React Three Fiber uses a clock that three.js warns of.
    complaints.splice(0, Infinity, ...complaints.filter((text) => !text.includes('Clock')));
    return [playing, levelAt(0.2)];
  });
  expect(levels).toEqual([255, 0]);
});
