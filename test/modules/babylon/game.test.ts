import { once } from 'node:events';
import { createServer } from 'node:http';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { loadEffect } from '../../../modules';
import { createNodeEngine, readFrame } from '../../support/node-engine';
import { square } from '../../support/pictures';
import { backends, expectClose } from '../../support/simulation';

const system = square({
  name: 'Sparks',
  main: { loop: false, duration: 0.1, startLifetime: 0.5, startColor: [0.5, 0.5, 0.5, 0.5] },
});
const server = createServer((request, response) => {
  if (request.url === '/fx/spark.vfx')
    response.end(JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [system] }));
  else response.writeHead(404).end();
});
let origin: string;
let engine: WebGPUEngine;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${(server.address() as any).port}`;
  engine = await createNodeEngine(64, 64);
  engine.getDeltaTime = () => 50;
});
afterAll(() => server.close());

/** Babylon's default scene, in gamma space. A metre at the origin is 8 pixels. */
function gameScene() {
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new FreeCamera('camera', new Vector3(0, 0, -4), scene).fov = Math.PI / 2;
  const frame = async () => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const pixels = await readFrame(engine);
    return (x: number, y: number) => pixels[(y * 64 + x) * 4 + 1];
  };
  return { scene, frame };
}

describe.each(backends)('in a game, on the %s', (backend) => {
  it('follows its parent and the clock of the scene, finishes, and leaves nothing behind', async () => {
    const { scene, frame } = gameScene();
    const sword = new TransformNode('sword', scene);
    const prefab = await loadEffect(`${origin}/fx/spark.vfx`, scene, { backend });
    const sparks = prefab.instantiate({ parent: sword });
    const finishes: number[] = [];
    sparks.onFinished(({ step }) => finishes.push(step));
    await sparks.whenReady();
    sparks.play();

    expectClose([(await frame())(32, 32)], [64], 1);
    sword.position.x = 3;
    const moved = await frame();
    expectClose([moved(32, 32), moved(56, 32), sparks.time], [0, 64, 6 / 60], 1);
    expect(sparks.system('Sparks').backend).toBe(backend);
    expect(() => sparks.system('Smoke')).toThrow(/no system "Smoke".*"Sparks"/);

    for (let i = 0; i < 11; i++) await frame();
    expect(finishes).toEqual([30]);

    sparks.system('Sparks').main.startColor = [0, 1, 0, 1];
    sparks.system('Sparks').emit({ position: new Vector3(-6, 0, 0) }, 1);
    expect((await frame())(8, 32)).toBe(255);

    sword.dispose();
    prefab.dispose();
    expect((await frame())(8, 32)).toBe(0);
    expect([scene.meshes, scene.materials, scene.textures, scene.transformNodes].flat()).toEqual([]);
    scene.dispose();
  });
});

it('compiles nothing again for an instance that follows a disposed one', async () => {
  const { scene, frame } = gameScene();
  const prefab = await loadEffect(`${origin}/fx/spark.vfx`, scene);
  const compiled = vi.spyOn(engine._device, 'createShaderModule');
  for (let round = 0; round < 2; round++) {
    compiled.mockClear();
    const sparks = prefab.instantiate();
    await sparks.whenReady();
    sparks.play();
    expectClose([(await frame())(32, 32)], [64], 1);
    sparks.dispose();
    await frame();
  }
  expect(compiled).not.toHaveBeenCalled();
  scene.dispose();
});

it('refuses a back end that does not exist', async () => {
  const loading = loadEffect(`${origin}/fx/spark.vfx`, gameScene().scene, { backend: 'webgpu' as any });
  await expect(loading).rejects.toThrow(/loadEffect\.backend: expected one of cpu, gpu/);
});

it('names an effect that cannot be fetched', async () => {
  await expect(loadEffect(`${origin}/gone.vfx`, gameScene().scene)).rejects.toThrow(/gone\.vfx.*404/);
});
