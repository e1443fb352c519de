import { describe, expect, it } from 'vitest';
import { hasChromium, hasShared } from '../../support/environment';
import { pngOf } from '../../support/pictures';
import { useGamePage } from './game-browser';

const side = 96;
const count = <T>(pixels: readonly T[], test: (pixel: T, i: number) => unknown = (pixel) => pixel) =>
  pixels.filter(test).length;
const differing = <T>(a: readonly T[], b: readonly T[]) => count(a, (pixel, i) => pixel !== b[i]);
const half = <T>(pixels: readonly T[], which: 'left' | 'right') =>
  pixels.filter((_, i) => i % side < side / 2 === (which === 'left'));
const rgb = (pixel: number) => [pixel >> 16, (pixel >> 8) & 255, pixel & 255];

describe.skipIf(!hasChromium)('dissolving in a game', () => {
  const stripes = pngOf(16, 16, (x, y) => [x * 12 + y * 5, 0, 0, 255]);
  const { page, requested } = useGamePage({ 'stripes.png': stripes });

  it('loads no code for materials for an effect with no mesh', async () => {
    const dissolveChunks = () => requested.filter((name) => name.startsWith('model-cache-'));
    const play = (meshes: object[]) =>
      page().evaluate(
        async (meshes) => void (await (await startGame('webgl2')).effect(meshes, [{}])).instantiate().play(),
        meshes,
      );
    requested.length = 0;
    await page().reload();
    await play([]);
    expect(dissolveChunks()).toEqual([]);
    await play([{}]);
    expect(dissolveChunks()).toHaveLength(1);
  });

  it('says once that a snapshot cannot follow a dissolve', async () => {
    const errors = await page().evaluate(async () => {
      const game = await startGame('webgpu');
      (await game.effect([{}])).instantiate();
      await game.frame();
      const [errors, { Error }] = [[] as unknown[], game.Logger];
      game.Logger.Error = (message) => errors.push(message);
      for (const isOn of [true, true, false]) {
        game.scene.getEngine().snapshotRendering = isOn;
        game.frameAtOnce();
      }
      game.Logger.Error = Error;
      return errors;
    });
    expect(errors).toEqual([expect.stringContaining('snapshot rendering')]);
  });

  it('leaves a mesh the material that the game gave it meanwhile', async () => {
    const name = await page().evaluate(async () => {
      const { scene, frame, effect, CreateBox } = await startGame('webgl2');
      const box = CreateBox('box', {}, scene);
      const instance = (await effect([{}])).instantiate();
      instance.mesh().applyTo(box);
      await frame();
      box.material = scene.defaultMaterial.clone('later');
      instance.dispose();
      return box.material?.name;
    });
    expect(name).toBe('later');
  });

  describe.each(['webgl2', 'webgpu'] as const)('on %s', (api) => {
    it.each(['frozen', 'in an octree', 'aggressive'])(
      "shows and hides an effect's own model in a scene that is %s",
      async (mode) => {
        const frames = await page().evaluate(
          async ({ api, mode }) => {
            const { scene, frame, effect, CreateBox } = await startGame(api);
            CreateBox('far', {}, scene).position.y = 3.9;
            const frames = [await frame()];
            if (mode === 'frozen') await new Promise<void>((frozen) => scene.freezeActiveMeshes(false, frozen));
            else if (mode === 'aggressive') Object.assign(scene, { performancePriority: 2, autoClear: true });
            else scene.createOrUpdateSelectionOctree();
            const instance = (await effect([{ dissolve: { amount: 0 } }])).instantiate();
            for (instance.visible of [true, false, true]) frames.push(await frame());
            instance.dispose();
            return [...frames, await frame()];
          },
          { api, mode },
        );
        expect(frames.map((pixels) => differing(pixels, frames[0]) > 0)).toEqual([false, true, false, true, false]);
      },
    );

    it('dissolves an instance under aggressive priority, and refuses to while meshes are frozen', async () => {
      const { frames, refusal } = await page().evaluate(async (api) => {
        const { scene, frame, effect, CreateBox } = await startGame(api);
        Object.assign(scene, { performancePriority: 2, autoClear: true });
        const source = CreateBox('crate', {}, scene);
        const [copy, other] = ['copy', 'other'].map((name) => source.createInstance(name));
        source.position.y = other.position.y = 9;
        const frames = [await frame(), await frame()];
        const dissolve = (await effect([{ dissolve: { amount: 1 } }])).instantiate().mesh();
        dissolve.applyTo(copy);
        frames.push(await frame(), await frame());
        dissolve.applyTo(other);
        frames.push(await frame(), await frame());
        await new Promise<void>((frozen) => scene.freezeActiveMeshes(false, frozen));
        return { frames, refusal: await (async () => void dissolve.applyTo(copy))().catch(String) };
      }, api);
      expect([1, 3, 5].map((i) => count(frames[i]) > 0)).toEqual([true, false, true]);
      expect(refusal).toContain('while active meshes are frozen');
    });

    it("gives an effect's own model its layer mask and its rendering group", async () => {
      const seen = await page().evaluate(async (api) => {
        const { frame, effect } = await startGame(api);
        const instance = (await effect([{ dissolve: { amount: 0 } }])).instantiate();
        const seen = [];
        instance.renderingGroupId = 2;
        for (instance.layerMask of [0x10000000, 1]) seen.push((await frame()).some(Boolean));
        return [...seen, instance.mesh().parts[0].renderingGroupId];
      }, api);
      expect(seen).toEqual([false, true, 2]);
    });

    it.skipIf(!hasShared)(
      'leaves the Mage and its shadow untouched at 0, takes both at 1, and gives it back',
      async () => {
        const seen = await page().evaluate(async (api) => {
          const game = await startGame(api);
          const { scene, frame } = game;
          const shadows = game.addShadows();
          const empty = await frame();
          const mage = await game.model('Mage.glb');
          mage.addAllToScene();
          mage.meshes[0].position.x = -1;
          mage.animationGroups
            .find(({ name }) => name === 'Walking_A')!
            .start()
            .pause()
            .goToFrame(20);
          shadows.addShadowCaster(mage.meshes[0]);
          const untouched = await frame();
          const prefab = await game.effect([{ dissolve: { shape: 'direction' } }]);
          const inventory = () =>
            [scene.meshes, scene.materials, scene.textures, scene.transformNodes].map((list) => list.length);
          const [before, materials] = [inventory(), mage.meshes.map(({ material }) => material)];
          const instance = prefab.instantiate({ manualClock: true });
          const { dissolve } = instance.mesh().applyTo(mage.meshes[0]);
          const frames = [];
          for (dissolve.amount of [0, 0.5, 1]) frames.push(await frame());
          instance.dispose();
          const hasOwnMaterials = mage.meshes.every(({ material }, i) => material === materials[i]);
          return { empty, untouched, frames, restored: await frame(), before, after: inventory(), hasOwnMaterials };
        }, api);
        const wall = half(seen.empty, 'right');
        // The wall is pure green, lit or not.
        const shadowOf = (pixels: number[]) =>
          count(half(pixels, 'right'), (pixel, i) => pixel !== wall[i] && (pixel & 0xff00ff) === 0);
        expect(shadowOf(seen.untouched)).toBeGreaterThan(1000);
        expect(differing(seen.frames[0], seen.untouched)).toBe(0);
        expect(shadowOf(seen.frames[1]) / shadowOf(seen.untouched)).toBeGreaterThan(0.2);
        expect(shadowOf(seen.frames[1]) / shadowOf(seen.untouched)).toBeLessThan(0.6);
        expect(differing(seen.frames[2], seen.empty)).toBe(0);
        expect(differing(seen.restored, seen.untouched)).toBe(0);
        expect([seen.after, seen.hasOwnMaterials]).toEqual([seen.before, true]);
      },
    );

    it('goes on drawing a mesh while its shader compiles', async () => {
      const counts = await page().evaluate(async (api) => {
        const game = await startGame(api);
        const box = game.CreateBox('box');
        // No other test has this kind of material, so its shader is new.
        box.material = Object.assign(new game.StandardMaterial('paint'), { useEmissiveAsIllumination: true });
        const prefab = await game.effect([{}]);
        const before = await game.frame();
        prefab.instantiate().mesh().applyTo(box);
        return [before, game.frameAtOnce()].map((pixels) => pixels.filter(Boolean).length);
      }, api);
      expect(counts).toEqual([576, 576]);
    });

    it('dissolves two instances of one model separately, with particles on the edge of the one that moves', async () => {
      const seen = await page().evaluate(async (api) => {
        const { model, effect, frame } = await startGame(api);
        const figure = await model('figure.glb');
        const [left, right] = [-1, 1].map((x) => {
          const copy = figure.instantiateModelsToScene((name) => name);
          const root = copy.rootNodes[0] as any;
          root.position.x = x;
          return { root, hit: copy.animationGroups.find(({ name }) => name === 'Hit')! };
        });
        const untouched = await frame();
        const embers = {
          main: { startSpeed: 0, startSize: 0, startLifetime: 0.02, simulationSpace: 'world' },
          emission: { rateOverTime: 6000 },
          shape: { shapeType: 'dissolveEdge' },
        };
        const prefab = await effect(
          [{ dissolve: { shape: 'direction', noiseStrength: 0, edgeWidth: 0.02 } }],
          [embers],
        );
        const [first, second] = [left, right].map(({ root }) => {
          const instance = prefab.instantiate({ manualClock: true, parent: root });
          return { instance, mesh: instance.mesh().applyTo(root) };
        });
        first.mesh.dissolve.amount = 0.5;
        const halfGone = await frame();
        second.mesh.dissolve.amount = 1;
        const otherGone = await frame();
        left.root.position.y = 0.5;
        left.hit.start().pause().goToFrame(45);
        const moved = await frame();
        first.instance.play();
        first.instance.advance(1 / 60);
        const births = (await first.instance.read())[0].particles.map(({ position }) => position);
        return { untouched, halfGone, otherGone, moved, births };
      }, api);
      expect(differing(half(seen.halfGone, 'right'), half(seen.untouched, 'right'))).toBe(0);
      expect(count(half(seen.halfGone, 'left'))).toBeLessThan(0.7 * count(half(seen.untouched, 'left')));
      expect(differing(half(seen.otherGone, 'left'), half(seen.halfGone, 'left'))).toBe(0);
      expect(count(half(seen.otherGone, 'right'))).toBe(0);
      const cut = 3.5 - (Math.floor(seen.moved.findLastIndex(Boolean) / side) + 1) / 24;
      expect(seen.births).toHaveLength(100);
      expect(seen.births.filter(([x, y]) => x > -0.2 || Math.abs(y - cut - 0.02) > 0.05)).toEqual([]);
    });

    it.each(['PBRMaterial', 'StandardMaterial'] as const)(
      'paints the edge, the glow and the inside on a %s',
      async (kind) => {
        const pixels = await page().evaluate(
          async ([api, kind]) => {
            const game = await startGame(api);
            const box = game.CreateBox('box', { size: 4 });
            box.position.y = 1.5;
            box.material = Object.assign(new game[kind]('black'), { unlit: true, disableLighting: true });
            (box.material as any).albedoColor?.setAll(0);
            const colors = { edgeColor: [1, 0, 0, 1], glowColor: [0, 1, 0, 1], insideColor: [0, 0, 1, 1] };
            const dissolve = {
              shape: 'direction',
              noiseStrength: 0,
              amount: 0.5,
              edgeWidth: 0.1,
              glowWidth: 0.3,
              ...colors,
            };
            const mesh = (await game.effect([{ dissolve }])).instantiate().mesh().applyTo(box);
            const front = await game.frame();
            mesh.dissolve.direction = [0, 0, 1];
            return { front, open: await game.frame() };
          },
          [api, kind] as const,
        );
        const fall = (d: number, width: number) => 1 - (d < width ? 3 * (d / width) ** 2 - 2 * (d / width) ** 3 : 1);
        for (const row of [47, 43, 38, 28, 10]) {
          const d = (48 - (row + 0.5)) / side;
          const linear = [fall(d, 0.1), (fall(d, 0.3) / 2) * (1 - fall(d, 0.1)), 0];
          rgb(pixels.front[row * side + 48]).forEach((level, i) =>
            expect(Math.abs(level - 255 * linear[i] ** (1 / 2.2))).toBeLessThan(2),
          );
        }
        expect(rgb(pixels.open[48 * side + 48])).toEqual([0, 0, 255]);
      },
    );

    it('cuts the depth texture exactly where it cuts the colour, swelling and pulling too', async () => {
      const seen = await page().evaluate(async (api) => {
        const { scene, effect, frame, depthMask } = await startGame(api);
        scene.clearColor.set(0, 1, 0, 1);
        const dissolve = { amount: 0.4, swell: 0.1, pull: 0.5, pullPoint: [1, 1, 0], insideColor: [1, 1, 1, 1] };
        const mesh = { model: 'figure.glb', animation: 'Walk', transform: { scale: [1.8, 1.8, 1.8] }, dissolve };
        const instance = (await effect([mesh])).instantiate({ manualClock: true });
        instance.seek(0.3);
        const [depth, color] = [await depthMask(), await frame()];
        instance.mesh().dissolve.amount = 1;
        return { depth, color: color.map((pixel) => pixel !== 0x00ff00), gone: await depthMask() };
      }, api);
      expect(count(seen.color)).toBeGreaterThan(500);
      expect(differing(seen.depth, seen.color)).toBe(0);
      expect(count(seen.gone)).toBe(0);
    });

    it.each(['', 'stripes.png'])(
      'gives birth in the band that is drawn, with the noise texture "%s"',
      async (noiseTexture) => {
        const seen = await page().evaluate(
          async ([api, noiseTexture]) => {
            const { effect, frame } = await startGame(api);
            const colors = { edgeColor: [64, 0, 0, 1], glowWidth: 0 };
            const dissolve = {
              amount: 0.4,
              shape: 'sphere',
              noiseStrength: 0.6,
              noiseScale: 2,
              noiseTexture,
              edgeWidth: 0.3,
              ...colors,
            };
            const quad = { model: 'builtin:quad', transform: { position: [0, 1.5, 0], scale: [4, 4, 4] }, dissolve };
            const embers = {
              backend: api === 'webgpu' ? 'gpu' : 'cpu',
              main: { startSpeed: 0, startSize: 0 },
              emission: { rateOverTime: 6000 },
              shape: { shapeType: 'dissolveEdge' },
            };
            const instance = (await effect([quad], [embers])).instantiate({ manualClock: true });
            instance.seek(0.1);
            await instance.whenReady();
            return {
              pixels: await frame(),
              births: (await instance.read())[0].particles.map(({ position }) => position),
            };
          },
          [api, noiseTexture] as const,
        );
        const isEdge = (pixel: number) => rgb(pixel)[0] > rgb(pixel)[1] + 20;
        const under = seen.births.map(
          ([x, y]) => seen.pixels[Math.floor((3.5 - y) * 24) * side + Math.floor((x + 2) * 24)],
        );
        expect(count(seen.pixels, isEdge) / side ** 2).toBeLessThan(0.5);
        expect(under).toHaveLength(600);
        expect(count(under, isEdge) / under.length).toBeGreaterThanOrEqual(0.95);
      },
    );

    it('dissolves a mesh that shows a lower level of detail, and leaves a clone made meanwhile whole', async () => {
      const seen = await page().evaluate(async (api) => {
        const game = await startGame(api);
        const [crate, coarse] = [1, 0.5].map((size) => game.CreateBox('crate', { size }));
        const wood = (crate.material = new game.StandardMaterial('wood'));
        const empty = await game.frame().then((pixels) => pixels.map(() => 0));
        crate.position.y = 1.5;
        crate.addLODLevel(0.1, coarse);
        const untouched = await game.frame();
        const instance = (await game.effect([{ dissolve: { amount: 1 } }])).instantiate();
        instance.mesh().applyTo(crate);
        const gone = await game.frame();
        const clone = crate.clone();
        instance.dispose();
        const isWood = clone.material === wood;
        clone.dispose();
        return { empty, untouched, gone, isWood, restored: await game.frame() };
      }, api);
      expect(differing(seen.untouched, seen.empty)).toBeGreaterThan(0);
      expect([differing(seen.gone, seen.empty), differing(seen.restored, seen.untouched)]).toEqual([0, 0]);
      expect(seen.isWood).toBe(true);
    });

    it('dissolves one hardware instance, and a mesh with several materials, from a hit that moves with it', async () => {
      const seen = await page().evaluate(async (api) => {
        const game = await startGame(api);
        const source = game.CreateBox('crate', { size: 1, depth: 0.01 });
        source.position.set(-1, 1.5, 0);
        source.material = Object.assign(new game.MultiMaterial('both'), {
          subMaterials: [new game.StandardMaterial('wood')],
        });
        const copy = source.createInstance('copy');
        copy.position.set(1, 1.5, 0);
        const untouched = await game.frame();
        const prefab = await game.effect([
          { dissolve: { shape: 'sphere', amount: 0.2, noiseStrength: 0, edgeWidth: 0, glowWidth: 0 } },
        ]);
        const instance = prefab.instantiate();
        instance.mesh().applyTo(copy).hit({ x: 1.25, y: 1.75, z: -3 });
        copy.position.y -= 1;
        const struck = await game.frame();
        copy.position.y += 1;
        instance.dispose();
        return { untouched, struck, restored: await game.frame() };
      }, api);
      const at = (x: number, y: number) => seen.struck[(3.5 - y) * 24 * side + (x + 2) * 24];
      expect([at(1.25, 0.75), at(0.75, 0.25)].map(Boolean)).toEqual([false, true]);
      expect(differing(half(seen.struck, 'left'), half(seen.untouched, 'left'))).toBe(0);
      expect(differing(seen.restored, seen.untouched)).toBe(0);
    });
  });

  it
    .skipIf(!hasShared)
    .each([
      { shape: 'noise' },
      { shape: 'direction', noiseStrength: 0.5 },
      { shape: 'sphere' },
      { shape: 'sphere', invert: true },
      { shape: 'sphere', hitTriangle: 3000, noiseStrength: 0.5 },
    ])('takes more of the Mage in each tenth of the slider with %j', async (shape) => {
    const counts = await page().evaluate(async (shape) => {
      const { effect, frame } = await startGame('webgl2');
      const dissolve = { ...shape, edgeWidth: 0, glowWidth: 0, insideColor: [0, 0, 0, 1] };
      const mesh = (await effect([{ model: 'Mage.glb', transform: { rotation: [0, 180, 0] }, dissolve }]))
        .instantiate()
        .mesh();
      const whole = await frame();
      const counts = [];
      for (let tenth = 0; tenth <= 10; tenth++) {
        mesh.dissolve.amount = tenth / 10;
        counts.push((await frame()).filter((pixel, i) => pixel !== 0 && pixel === whole[i]).length);
      }
      return counts;
    }, shape);
    expect(
      counts.slice(1).filter((left, i) => left >= counts[i]),
      String(counts),
    ).toEqual([]);
    expect(counts[10]).toBe(0);
  });

  it('cuts the depth of two characters with one material, each in its own pose', async () => {
    const seen = await page().evaluate(async () => {
      const { scene, model, effect, frame, depthMask } = await startGame('webgl2');
      scene.clearColor.set(0, 1, 0, 1);
      const figure = await model('figure.glb');
      const roots = ['Walk', 'Rise'].map((clip, i) => {
        const { rootNodes, animationGroups } = figure.instantiateModelsToScene((name) => name);
        animationGroups
          .find(({ name }) => name === clip)!
          .start()
          .pause()
          .goToFrame(20);
        (rootNodes[0] as any).position.x = 2 * i - 1;
        return rootNodes[0];
      });
      const meshes = roots.flatMap((root) => root.getChildMeshes());
      for (const mesh of meshes) mesh.material = meshes[0].material;
      const prefab = await effect([{ dissolve: { amount: 0.4, insideColor: [1, 1, 1, 1] } }]);
      prefab.instantiate().mesh().applyTo(roots);
      return { depth: await depthMask(), color: (await frame()).map((pixel) => pixel !== 0x00ff00) };
    });
    expect(count(seen.color)).toBeGreaterThan(200);
    expect(differing(seen.depth, seen.color)).toBe(0);
  });

  it('keeps its shaders from one dissolve to the next, until its prefab goes', async () => {
    const seen = await page().evaluate(async () => {
      const game = await startGame('webgl2');
      const box = game.CreateBox('box');
      // No other test has this kind of material, so nothing else holds its shader.
      box.material = Object.assign(new game.StandardMaterial('paint'), {
        useLightmapAsShadowmap: true,
        linkEmissiveWithDiffuse: true,
      });
      const prefab = await game.effect([{ dissolve: { amount: 0.5 } }]);
      const instance = prefab.instantiate();
      instance.mesh().applyTo(box);
      await game.frame();
      const shader = box.subMeshes[0].effect!;
      const isFreed = async () => {
        await new Promise((resolve) => setTimeout(resolve, 20));
        game.frameAtOnce();
        return shader.isDisposed;
      };
      instance.dispose();
      const afterInstance = await isFreed();
      prefab.dispose();
      return [afterInstance, await isFreed()];
    });
    expect(seen).toEqual([false, true]);
  });

  it.skipIf(!hasShared)('keeps the noise on the Mage as it walks', async () => {
    const seen = await page().evaluate(async () => {
      const { scene, camera, model, effect, frame } = await startGame('webgl2');
      const mage = await model('Mage.glb');
      mage.addAllToScene();
      const walk = mage.animationGroups
        .find(({ name }) => name === 'Walking_A')!
        .start()
        .pause();
      const dissolve = { amount: 0.5, edgeWidth: 0, glowWidth: 0, insideColor: [1, 1, 1, 1] };
      (await effect([{ dissolve }])).instantiate().mesh().applyTo(mage.meshes[0]);
      // The camera rides on the head's bone and sees the skinned head alone, so any sliding would change the picture.
      for (const mesh of mage.meshes) mesh.isVisible = mesh.name === 'Mage_Head';
      camera.parent = scene.getTransformNodeByName('head');
      camera.position.set(0, 0.5, -8);
      Object.assign(camera, { orthoLeft: -0.4, orthoRight: 0.4, orthoBottom: -0.4, orthoTop: 0.4 });
      const masks = [];
      for (const at of [0, 15, 40]) {
        walk.goToFrame(at);
        mage.meshes[0].position.z = at / 10;
        await frame();
        masks.push((await frame()).map(Boolean));
      }
      return masks;
    });
    expect([count(seen[0]) > 2000, count(seen[0]) < 8000]).toEqual([true, true]);
    for (const later of seen.slice(1)) expect(differing(later, seen[0])).toBeLessThan(side ** 2 / 500);
  });

  it('refuses what it cannot do, with the cause', async () => {
    const messages = await page().evaluate(async () => {
      const game = await startGame('webgl2');
      const prefab = await game.effect([{ name: 'Body' }]);
      const [box, odd] = ['box', 'odd'].map((name) => game.CreateBox(name));
      odd.material = new game.ShaderMaterial('custom', game.scene, 'custom');
      const mesh = prefab.instantiate().mesh('Body');
      prefab.instantiate().mesh().applyTo(box);
      const attempts = [
        () => prefab.instantiate().mesh('Head'),
        () => mesh.applyTo(game.camera),
        () => mesh.applyTo(box),
        () => mesh.applyTo(odd),
        () => mesh.hit({ x: NaN, y: 0, z: 0 }),
        () => (mesh.dissolve.amount = 2),
      ];
      return attempts.map((attempt) => {
        try {
          return attempt();
        } catch (error) {
          return (error as Error).message;
        }
      });
    });
    const causes = [
      /no mesh "Head". It has "Body"/,
      /no visible mesh/,
      /"box" is being dissolved already/,
      /"odd" has a ShaderMaterial/,
      /hit\[0\]/,
      /dissolve.amount: must be at most 1/,
    ];
    expect(messages).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });
});
