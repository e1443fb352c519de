import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { loadEffect } from '../../../modules';
import type { Backend } from '../../../modules/format/effect';
import { createNodeEngine, readFrame } from '../../support/node-engine';
import { square } from '../../support/pictures';
import { backends } from '../../support/simulation';

let engine: WebGPUEngine;
let scene: Scene;

beforeAll(async () => {
  engine = await createNodeEngine(64, 64);
  engine.getDeltaTime = () => 50;
});
afterEach(() => scene.dispose());

/** An effect that is over after four frames. */
async function playing(backend: Backend, stopAction: string) {
  scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new FreeCamera('camera', new Vector3(0, 0, -4), scene);
  const systems = [square({ main: { loop: false, duration: 0.1, startLifetime: 0.2, stopAction } })];
  const file = encodeURIComponent(JSON.stringify({ format: 'kunai-vfx', version: 1, systems }));
  const instance = (await loadEffect(`data:application/json,${file}`, scene, { backend })).instantiate();
  await instance.whenReady();
  instance.play();
  return instance;
}

/** The brightness at the centre of the last one. */
async function frames(count: number) {
  let pixels = new Uint8Array();
  for (let i = 0; i < count; i++) {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    pixels = await readFrame(engine);
  }
  return pixels[(32 * 64 + 32) * 4 + 1];
}

describe.each(backends)('a stop action on the %s', (backend) => {
  it('destroys the instance once it has finished', async () => {
    const { root } = await playing(backend, 'destroy');
    expect([await frames(3), root.isDisposed()]).toEqual([255, false]);
    expect([await frames(4), root.isDisposed(), scene.meshes]).toEqual([0, true, []]);
  });

  it('spares an instance that a listener plays again', async () => {
    const instance = await playing(backend, 'destroy');
    instance.onFinished(() => instance.play());
    await frames(10);
    expect([instance.root.isDisposed(), instance.playing]).toEqual([false, true]);
  });

  it.each(['play', 'restart'] as const)('disables the instance until %s', async (again) => {
    const instance = await playing(backend, 'disable');
    expect([await frames(7), instance.root.isEnabled()]).toEqual([0, false]);
    instance[again]();
    expect([await frames(2), instance.root.isEnabled()]).toEqual([255, true]);
  });
});
