import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { linearToSrgb } from '../../../modules/fields/color-spaces';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { PassMesh } from '../../../modules/babylon/passes/pass-mesh';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import { SceneAdapter } from '../../../modules/babylon/scene-adapter';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { createNodeEngine, readFrame } from '../../support/node-engine';
import { effectOf, expectClose } from '../../support/simulation';

const side = 128;
const drawn = vi.spyOn(PassMesh.prototype, 'render');
const sum = (values: ArrayLike<number>) => Array.from(values).reduce((total, value) => total + value, 0);

/** Specks of 1 to 2.5 pixels at any roll, in a slab that fills the view from 4 m, where a metre is 16 pixels. */
const specks = ({ main, material, ...rest }: Record<string, any> = {}) => ({
  main: {
    ...{ startSpeed: 0.2, startSize: { min: 0.06, max: 0.13 }, startRotation: { min: 0, max: 360 } },
    ...{ startColor: { min: [1, 0.5, 0.3, 1], max: [0.4, 0.7, 1, 0.6] }, maxParticles: 100_000, ...main },
  },
  emission: { rateOverTime: 0, bursts: [{ count: 1500 }] },
  shape: { shapeType: 'box', scale: [8, 8, 1], randomDirectionAmount: 1 },
  material: { blend: 'additive', texture: 'builtin:white', ...material },
  ...rest,
});

function useGame(antialias: boolean) {
  let engine: WebGPUEngine;
  beforeAll(async () => void (engine = await createNodeEngine(side, side, antialias)));

  return (system: object, backend: 'cpu' | 'gpu' = 'gpu', useRightHandedSystem = false) => {
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem });
    scene.clearColor.set(0, 0, 0, 1);
    const camera = new FreeCamera('camera', new Vector3(0, 0, -4), scene);
    Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1 }).setTarget(Vector3.Zero());
    const textures = new TextureLibrary(scene, () => Promise.reject());
    SceneAdapter.of(scene).effects.batcher.mostShared = 0;
    const instance = new ToolInstance(effectOf(system), scene, { backend, manualClock: true, textures });
    instance.seek(0.5);
    engine._device.pushErrorScope('validation');
    onTestFinished(async () => {
      scene.dispose();
      expect((await engine._device.popErrorScope())?.message).toBeUndefined();
    });

    /** The colour channels, and how many particles the rasteriser was given. */
    async function draw(splatsFrom: number) {
      ScenePasses.of(scene).splatsFrom = splatsFrom;
      await Promise.all([instance.whenReady(), scene.whenReadyAsync()]);
      await instance.whenReady();
      await nextFrame();
      return { pixels: await nextFrame(), quads: await instancesDrawn() };
    }

    async function nextFrame() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
      return (await readFrame(engine)).filter((_, i) => i % 4 < 3);
    }

    async function instancesDrawn() {
      const mesh = drawn.mock.contexts.findLast((mesh: any) => mesh.isVerticesDataPresent('record0')) as PassMesh;
      const buffer = mesh.getVertexBuffer('record0')!.getBuffer()!;
      const isIndirect = buffer.underlyingResource.usage & GPUBufferUsage.INDIRECT;
      if (!isIndirect) return (mesh as any).forcedInstanceCount;
      const words = await engine.readFromStorageBuffer(buffer, 4, 4, undefined, true);
      return new Uint32Array(words.buffer)[0];
    }

    /**
     * The software rasteriser moves corners to sixteenths of a pixel, which shifts about 3% of the light of specks this
     * small to a neighbour.
     */
    async function expectMatch() {
      const [quads, splats] = [await draw(Infinity), await draw(0)];
      const light = sum(quads.pixels);
      expect(light).toBeGreaterThan(100_000);
      expect(sum(quads.pixels.map((value, i) => Math.abs(value - splats.pixels[i]))) / light).toBeLessThan(0.05);
      expectClose([sum(splats.pixels) / light], [1], 0.01);
      return splats;
    }
    return { scene, camera, instance, draw, nextFrame, expectMatch };
  };
}

describe('splats', () => {
  const game = useGame(false);

  it.each(['gpu', 'cpu'] as const)('of the %s match the quads, and give way to them again', async (backend) => {
    const { draw, expectMatch } = game(specks(), backend);
    const before = await draw(1500);
    expect(before.quads).toBe(1500);
    expect((await expectMatch()).quads).toBe(0);
    expect(await draw(Infinity)).toEqual(before);
  });

  it.each(['gpu', 'cpu'] as const)('of the %s take over and give way with no dark frame', async (backend) => {
    const { scene, draw, nextFrame } = game(specks({ main: { startSize: { min: 0.06, max: 0.3 } } }), backend);
    const light = sum((await draw(Infinity)).pixels);
    for (const splatsFrom of [0, 0, 0, 0, Infinity, Infinity, 0, 0, Infinity, 0]) {
      ScenePasses.of(scene).splatsFrom = splatsFrom;
      expectClose([sum(await nextFrame()) / light], [1], 0.01);
    }
  });

  it.each([0, Infinity])('from %d show a burst that outgrows its buffers in its own frame', async (splatsFrom) => {
    // One colour, since the quads among splats come in any order, and blending rounds after each.
    const main = { startSize: { min: 0.06, max: 0.3 }, startColor: [0.2, 0.2, 0.2, 1] };
    const { instance, draw, nextFrame } = game(specks({ main }));
    const before = sum((await draw(splatsFrom)).pixels);
    instance.system('Particles').emit({}, 3000);
    const first = await nextFrame();
    expect(sum(first)).toBeGreaterThan(1.5 * before);
    expect(first).toEqual(await nextFrame());
  });

  it('leave particles of more than 4 pixels to the rasteriser', async () => {
    const flat = { shape: { shapeType: 'box', scale: [8, 8, 0] } };
    const main = { startSpeed: 0, startRotation: 0, startSize: { min: 0.125, max: 0.375 } };
    const { instance, expectMatch } = game(specks({ main, ...flat }));
    const [{ particles }] = await instance.read();
    const large = particles.filter(({ size }) => size[0] > 0.25).length;
    expect((await expectMatch()).quads).toBe(large);
  });

  const mirrored = { flip: [0.5, 0.5, 0], pivot: [1, 0.5, 0], minParticleSize: 0.012 };
  it.each<[string, object]>([
    [
      'a tinted, tiled, scrolling sprite',
      { material: { texture: '', tint: [1, 0.8, 0.5, 1], intensity: 3, tiling: [0.5, 0.7], scroll: [0.3, 0] } },
    ],
    [
      'a blended flipbook',
      {
        material: { texture: '', flipbookBlending: true },
        textureSheetAnimation: { numTilesX: 2, numTilesY: 2, timeMode: 'fps', fps: 3 },
      },
    ],
    [
      'dissolve',
      {
        material: {
          dissolve: {
            amount: { min: 0.1, max: 0.6 },
            shape: 'direction',
            noiseStrength: 0,
            edgeWidth: 0.5,
            glowWidth: 0.5,
          },
        },
      },
    ],
    [
      'layers',
      {
        material: {
          intensity: { min: 1, max: 3 },
          uv: { rotation: { min: 0, max: 90 } },
          flow: { texture: 'builtin:white', strength: 0.1, layers: ['mask'] },
          ramp: { color: { min: [1, 0.5, 0, 1], max: [0, 0.5, 1, 1] } },
          mask: { texture: 'builtin:dot', channel: 'alpha', tiling: [0.4, 0.4], offset: [0.2, 0.2], wrap: 'clamp' },
          rim: { color: [0, 0.5, 0, 1] },
        },
      },
    ],
    ['flips, a pivot and a least size', { renderer: mirrored }],
    ['stretch', { renderer: { renderMode: 'stretch', lengthScale: 1.3 } }],
  ])('match the quads with %s', async (_, system) => {
    expect((await game(specks(system)).expectMatch()).quads).toBeLessThan(1000);
  });

  it.each([false, true])('are hidden by solid things, in a scene whose hand is right: %s', async (isRightHanded) => {
    const { scene, expectMatch } = game(specks(), 'gpu', isRightHanded);
    CreatePlane('wall', { size: 4, sideOrientation: 2 }, scene).position.set(1, 2, 0);
    const open = await game(specks(), 'gpu', isRightHanded).draw(0);
    // The wall covers a quarter of the view, and half of the particles there are behind it.
    expect(sum((await expectMatch()).pixels) / sum(open.pixels)).toBeCloseTo(0.9, 1);
  });

  it("are cut by the scene's clip plane", async () => {
    const { scene, expectMatch } = game(specks());
    const open = await game(specks()).draw(0);
    scene.clipPlane = new Plane(0, 1, 0, 0);
    const { pixels, quads } = await expectMatch();
    expect(quads).toBe(0);
    expect(sum(pixels) / sum(open.pixels)).toBeCloseTo(0.5, 1);
  });

  it('match the quads with soft and camera fades, light and fog, in linear light', async () => {
    const { scene, camera, expectMatch } = game(specks({ material: { softDistance: 1, cameraFade: 5, lit: true } }));
    CreatePlane('wall', { size: 6 }, scene).position.set(0, 2, 0.3);
    new PointLight('lamp', new Vector3(1, 1, -2), scene).excludedMeshes.push(scene.getMeshByName('wall')!);
    Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 3, fogEnd: 12 }).fogColor.set(0, 0, 0);
    scene.imageProcessingConfiguration.applyByPostProcess = true;
    new PassPostProcess('pass', { size: 1, camera, textureType: 2 });
    expect((await expectMatch()).quads).toBe(0);
  });

  it('stay white where more light piles up than their sum can hold', async () => {
    const main = { startSpeed: 0, startSize: 0.125, startRotation: 0, startColor: [1, 1, 1, 1] };
    // 64 × 1,024 is 2¹⁶, where the sum would wrap to black.
    const material = { intensity: 512, tint: [linearToSrgb(2), linearToSrgb(2), linearToSrgb(2), 1] };
    const { scene, draw } = game(
      specks({ main, material, shape: { enabled: false }, emission: { bursts: [{ count: 64 }], rateOverTime: 0 } }),
    );
    scene.imageProcessingConfiguration.applyByPostProcess = true;
    const { pixels, quads } = await draw(0);
    expect([quads, sum(pixels)]).toEqual([0, 4 * 3 * 255]);
  });

  it.each(['alpha', 'premultiplied'])('are not used for %s blending, which needs an order', async (blend) => {
    expect((await game(specks({ material: { blend } })).draw(0)).quads).toBe(1500);
  });
});

describe('splats with four samples a pixel', () => {
  const game = useGame(true);

  it.each([false, true])('match the quads, in a texture: %s', async (inTexture) => {
    const { camera, expectMatch } = game(specks({ main: { startColor: [0.5, 0.3, 0.2, 1] } }));
    if (inTexture) new PassPostProcess('pass', 1, camera).samples = 4;
    expect((await expectMatch()).quads).toBe(0);
  });
});
