import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { loadEffect } from '../../modules';
import type { Backend } from '../../modules/format/effect';
import { createNodeEngine, readFrame } from './node-engine';
import { isQuick, leaveOutOfQuickTier } from './tier';

/** Gives a test file games to play in: 64 pixels square, in gamma space, where a metre at the origin is 8 pixels. */
export function useGames() {
  let engine: WebGPUEngine;
  if (!isQuick) beforeAll(async () => void (engine = await createNodeEngine(64, 64)));

  return (backend: Backend = 'cpu', useRightHandedSystem = false, options = {}) => {
    leaveOutOfQuickTier();
    const scene = Object.assign(new Scene(engine, options), { useRightHandedSystem });
    scene.clearColor.set(0, 0, 0, 1);
    const camera = new FreeCamera('camera', new Vector3(0, 0, useRightHandedSystem ? 4 : -4), scene);
    Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1 }).setTarget(Vector3.Zero());
    engine._device.pushErrorScope('validation');
    onTestFinished(async () => {
      scene.dispose();
      expect((await engine._device.popErrorScope())?.message).toBeUndefined();
    });

    async function load(systems: object | object[], top: object = {}) {
      const all = [systems].flat().map((system) => ({ backend, ...system }));
      const file = JSON.stringify({ format: 'kunai-vfx', version: 1, ...top, systems: all });
      const prefab = await loadEffect(`data:application/json,${encodeURIComponent(file)}`, scene);
      await prefab.preload();
      return prefab;
    }

    /** Draws some frames, and gives the last. */
    async function frame(count = 1, seconds = 1 / 60) {
      engine.getDeltaTime = () => 1000 * seconds;
      let [pixels, drawCalls] = [new Uint8Array(), 0];
      for (let i = 0; i < count; i++) {
        const before = engine._drawCalls.current;
        engine.beginFrame();
        scene.render();
        drawCalls = engine._drawCalls.current - before;
        engine.endFrame();
        pixels = await readFrame(engine);
      }
      const channels = engine._options.swapChainFormat === 'bgra8unorm' ? [2, 1, 0] : [0, 1, 2];
      const at = (x: number, y: number) => channels.map((channel) => pixels[(y * 64 + x) * 4 + channel]);
      const lit = pixels.filter((_, i) => i % 4 === 0 && pixels[i] + pixels[i + 1] + pixels[i + 2] > 0).length;
      return { pixels, at, lit, drawCalls };
    }

    const leftovers = () =>
      [scene.meshes, scene.materials, scene.textures, scene.transformNodes, scene.lights]
        .flat()
        .map(({ name }) => name);
    return { scene, camera, load, frame, leftovers };
  };
}
