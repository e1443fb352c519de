import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import type { Backend } from '../../../modules/format/effect';
import { shiningIn } from '../../../modules/babylon/shading/bind-draw';
import { createNodeEngine, readFrame } from '../../support/node-engine';
import { square } from '../../support/pictures';
import { backends, burstOf, effectOf, expectClose, keys } from '../../support/simulation';

let engine: WebGPUEngine;
beforeAll(async () => void (engine = await createNodeEngine(64, 64)));

const noFiles = () => Promise.reject(new Error('there are no files'));

/** A game's scene, in gamma space. A metre at the origin is 8 pixels. */
function gameScene(backend: Backend, useRightHandedSystem = false) {
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem });
  scene.clearColor.set(0, 0, 0, 1);
  const camera = new FreeCamera('camera', Vector3.Zero(), scene);
  camera.fov = Math.PI / 2;
  const lookFrom = (x: number, z: number) => {
    camera.position.set(x, 0, z);
    camera.setTarget(Vector3.Zero());
  };
  lookFrom(0, -4);
  const files = { textures: new TextureLibrary(scene, noFiles), assets: new AssetLibrary(noFiles, babylonModels) };
  engine._device.pushErrorScope('validation');
  onTestFinished(async () => {
    scene.dispose();
    expect((await engine._device.popErrorScope())?.message).toBeUndefined();
  });

  async function start(system: object) {
    const instance = new ToolInstance(effectOf(system), scene, { ...files, backend, manualClock: true });
    instance.seek(1 / 60);
    await instance.whenReady();
    return instance;
  }
  /** The green of each pixel. */
  async function frame() {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const greens = (await readFrame(engine)).filter((_, i) => i % 4 === 1);
    return { center: greens[32 * 64 + 32], lit: greens.filter(Boolean).length };
  }
  return { scene, lookFrom, start, frame };
}

describe.each(backends)('in a scene, from the %s', (backend) => {
  const grey = (level: number, z = 0) =>
    square({ transform: { position: [0, 0, z] }, main: { startColor: [level, level, level, 1] } });

  it('the nearer of two effects at 5 m and 10 m is on top, from either side', async () => {
    const { lookFrom, start, frame } = gameScene(backend);
    await start(grey(1));
    await start(grey(0.2, 5));
    lookFrom(0, -5);
    expect((await frame()).center).toBe(255);
    lookFrom(0, 10);
    expect((await frame()).center).toBe(51);
  });

  it('effects that tie keep their order as the camera moves and others come and go', async () => {
    const { lookFrom, start, frame } = gameScene(backend);
    const tied = (level: number) => ({ ...grey(level), renderer: { sortingFudge: -0.3 } });
    const [first] = [await start(tied(1)), await start(tied(0.6)), await start(tied(0.2))];
    for (let turn = 0; turn < 12; turn++) {
      if (turn === 6) first.dispose();
      lookFrom(4 * Math.sin(turn), 4 * Math.cos(turn));
      expect((await frame()).center).toBe(51);
    }
  });

  it('a living particle follows each edit of the renderer', async () => {
    const { scene, start, frame } = gameScene(backend);
    const instance = await start(square());
    const litWith = async (renderer: object) => {
      instance.update(effectOf(square({ renderer })));
      await instance.whenReady();
      return (await frame()).lit;
    };
    expect(await litWith({ renderMode: 'stretch' })).toBe(16 * 32);
    expect(await litWith({ renderMode: 'mesh', model: 'builtin:quad' })).toBe(16 * 16);
    // The near face of the box is 3 m away, and 21.3 pixels wide.
    expect(await litWith({ renderMode: 'mesh', model: 'builtin:box' })).toBe(22 * 22);
    expect(await litWith({ renderMode: 'mesh', model: 'gone.glb' })).toBe(0);
    expect(await litWith({ renderMode: 'none' })).toBe(0);
    expect(await litWith({})).toBe(16 * 16);
    instance.dispose();
    expect([...scene.meshes, ...scene.materials].map(({ name }) => name)).toEqual([]);
  });

  describe('lights', () => {
    it('take their place, colour, range and intensity from their particles', async () => {
      const { scene, start } = gameScene(backend);
      await start({
        ...square({ transform: { position: [1, 2, 3] }, main: { startColor: [1, 0.5, 1, 0.5] } }),
        lights: { ratio: 1, color: [1, 1, 0, 1], range: 3, intensity: 4 },
      });
      const [light, ...others] = shiningIn(scene);
      expect(others).toEqual([]);
      expectClose([...light.position.asArray(), light.range, light.intensity], [1, 2, 3, 6, 2]);
      expectClose(light.diffuse.asArray(), [1, 0.214, 0], 1e-3);
    });

    it('go to the chosen share of particles, up to maxLights', async () => {
      const { scene, start } = gameScene(backend);
      const count = async (particles: number, lights: object) => {
        const instance = await start({ emission: burstOf(particles), lights: { maxLights: 64, ...lights } });
        const { length } = shiningIn(scene);
        instance.dispose();
        return length;
      };
      expect(await count(100, { ratio: 0.1, useRandomDistribution: false })).toBe(10);
      expectClose([await count(1000, { ratio: 0.04 })], [40], 15);
      expect(await count(100, { ratio: 1, maxLights: 3 })).toBe(3);
      expect([await count(100, { ratio: 0 }), await count(100, { ratio: 1, maxLights: 0 })]).toEqual([0, 0]);
      expect(shiningIn(scene)).toEqual([]);
    });

    it('light a wall and go out, and its shader stays the same', async () => {
      const { scene, start, frame } = gameScene(backend);
      const wall = CreatePlane('wall', { size: 20 }, scene);
      wall.position.z = 1;
      wall.material = new StandardMaterial('wall', scene);
      (wall.material as StandardMaterial).specularColor.set(0, 0, 0);
      const instance = await start({
        ...square({ main: { startLifetime: 1 }, renderer: { renderMode: 'none' } }),
        lights: { ratio: 1, maxLights: 2, range: 2, intensity: { curve: keys([0, 1], [1, 0]) } },
      });
      await scene.whenReadyAsync();
      const levelAfter = async (seconds: number) => {
        instance.advance(seconds);
        // The GPU's lights arrive while the next frames are drawn.
        for (let late = 0; late < 2; late++) await frame();
        return (await frame()).center;
      };
      // The pixel's centre is 5/64 m off each axis. A standard material's light falls to 0 at its range, here 4 m.
      const away = Math.hypot(1, 5 / 64, 5 / 64);
      const full = (255 * (1 - away / 4)) / away;
      expectClose([await levelAfter(0)], [(full * 59) / 60], 1);
      const { effect } = wall.subMeshes[0];
      expectClose([await levelAfter(0.5)], [full / 2], 1);
      instance.visible = false;
      expect(await levelAfter(0)).toBe(0);
      instance.visible = true;
      expect(await levelAfter(1)).toBe(0);
      expect(wall.subMeshes[0].effect).toBe(effect);
    });
  });
});

it.each([false, true])('sorts by depth from the camera when useRightHandedSystem is %s', async (rightHanded) => {
  const { lookFrom, start, frame } = gameScene('cpu', rightHanded);
  const instance = await start({ ...square({ renderer: { sortMode: 'depth' } }), emission: { rateOverTime: 0 } });
  instance.systems[0].emit({ position: [0, 0, -1], startColor: [1, 1, 1, 1] }, 1);
  instance.systems[0].emit({ position: [0, 0, 1], startColor: [0.2, 0.2, 0.2, 1] }, 1);
  await instance.whenReady();
  expect((await frame()).center).toBe(255);
  lookFrom(0, 4);
  expect((await frame()).center).toBe(51);
});
