import { promises, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { loadEffect } from '../../../modules';
import { compressed } from '../../support/compressed';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { projectFolder } from '../../support/environment';
import { expectClose, single } from '../../support/simulation';

const presets = join(projectFolder, 'assets/presets');
afterEach(() => void vi.unstubAllGlobals());

function createScene() {
  const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 1000 / 60 });
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 1, -8), scene);
  return scene;
}

// Between them they have soft, distorting, lit and mesh particles, trails, lights, a prewarm and a dissolve.
it.each(['campfire.vfx', 'explosion.vfx', 'fireworks.vfx', 'teleport.vfx'])(
  'plays %s alike by the scene and by hand, with no complaint',
  async (name) => {
    const complaints = [vi.spyOn(Logger, 'Warn'), vi.spyOn(Logger, 'Error')];
    const scene = createScene();
    const prefab = await loadEffect(join(presets, name), scene);
    await prefab.preload(2);
    const [byScene, byHand] = [prefab.instantiate(), prefab.instantiate({ manualClock: true })];
    for (const instance of [byScene, byHand]) instance.play();
    await Promise.all([byScene.whenReady(), byHand.whenReady()]);
    for (let frame = 0; frame < 20; frame++) scene.render();
    byHand.advance(byScene.time);
    const systems = await byScene.read();
    expect(systems.some(({ alive }) => alive > 0)).toBe(true);
    expect(systems).toEqual(await byHand.read());
    expect(complaints.flatMap(({ mock }) => mock.calls)).toEqual([]);
  },
);

it('reports hits, and takes a finished spawn back into the pool', async () => {
  const scene = createScene();
  const system = {
    name: 'Drops',
    main: { loop: false, duration: 0.1, startLifetime: 0.8, startSpeed: 0, gravityModifier: 1 },
    emission: { rateOverTime: 0, bursts: [{ count: 3 }] },
    collision: { type: 'world', sendCollisionMessages: true, bounce: 0, lifetimeLoss: 1 },
  };
  const prefab = await loadEffect({ format: 'kunai-vfx', version: 1, systems: [system] }, scene);
  await prefab.preload(2);
  const spawn = prefab.spawn({ position: [0, 1, 0], world: { colliders: [{ shape: 'plane' }] } });
  let hits = 0;
  spawn.system('Drops').onEvents(({ events }) => (hits += events.length));
  expect(prefab.pooled).toBe(1);
  for (let frame = 0; frame < 60; frame++) {
    scene.render();
    await Promise.resolve();
  }
  expect([hits, prefab.pooled]).toEqual([3, 2]);
});

it('takes a path, absolute or relative, or a file URL, whatever letters they hold', async () => {
  const at = folderWith({ 'fx #1/100% a?.vfx': effectText('A', '../art/b#%.png'), 'art/b#%.png': whitePng });
  const path = at('fx #1/100% a?.vfx');
  const scene = createScene();
  for (const source of [path, relative('.', path), pathToFileURL(path), pathToFileURL(path).href])
    expect(await loadEffect(source, scene)).toMatchObject({ effect: { name: 'A' }, warnings: [] });
  expect((await loadEffect(readFileSync(path), scene, { rootUrl: at('fx #1') })).warnings).toEqual([]);
  await expect(loadEffect(at('gone.vfx'), scene)).rejects.toThrow(/gone\.vfx: could not be loaded: there is no file/);
  await expect(loadEffect(at('art'), scene)).rejects.toThrow('it is not a file');
});

it("decodes what a shape reads with the files in Babylon's package", async () => {
  const names = ['figure-draco.glb', 'figure-meshopt.glb', 'etc1s.ktx2'];
  const at = folderWith(Object.fromEntries(names.map((name) => [name, compressed(name)])));
  const shapes = [
    { shapeType: 'mesh', mesh: names[0] },
    { shapeType: 'mesh', mesh: names[1] },
    { useTexture: true, texture: names[2] },
  ];
  const systems = shapes.map((shape, i) => ({ name: names[i], shape, emission: { rateOverTime: 50 } }));
  const prefab = await loadEffect({ format: 'kunai-vfx', version: 1, systems }, createScene(), { rootUrl: at() });
  const instance = prefab.instantiate();
  instance.seek(1);
  const [draco, meshopt, tinted] = await instance.read();
  expect([prefab.warnings, draco.alive, meshopt.alive]).toEqual([[], 50, 50]);
  // All of the image has a blue of 90.
  for (const { color } of tinted.particles) expect(color[2]).toBeCloseTo(90 / 255, 1);
});

it('only rejects if it is aborted while it opens a file', async () => {
  const leaving = new AbortController();
  const { stat } = promises;
  const spy = vi.spyOn(promises, 'stat').mockImplementation((file) => (leaving.abort(), stat(file)));
  onTestFinished(() => spy.mockRestore());
  const loading = loadEffect(join(presets, 'hit-spark.vfx'), createScene(), { signal: leaving.signal });
  await expect(loading).rejects.toThrow('aborted');
  // An error that nothing listens for would come by now, and fail the run.
  await spy.mock.results[0].value;
  await new Promise((resume) => setTimeout(resume, 50));
});

it('names a browser with no SIMD as the cause', async () => {
  const Module = function () {
    throw new WebAssembly.CompileError('invalid value type 0x7b');
  };
  vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Module: { value: Module } }));
  await expect(loadEffect('a.vfx', createScene())).rejects.toThrow(
    'a.vfx: could not be loaded: Kunai needs WebAssembly with SIMD, which this browser lacks or forbids (invalid value type 0x7b).',
  );
});

it('can be imported with no WebAssembly at all', async () => {
  vi.stubGlobal('WebAssembly', undefined);
  vi.resetModules();
  const library = await import('../../../modules');
  await expect(library.loadEffect('a.vfx', createScene())).rejects.toThrow('Kunai needs WebAssembly with SIMD');
});

const waysToPlace: Record<string, (root: TransformNode) => unknown> = {
  angles: (root) => root.rotation.set(0.3, -2, 1),
  'a quaternion': (root) => (root.rotationQuaternion = Quaternion.FromEulerAngles(1, 4, 0.2)),
  'a quaternion, which outranks angles': (root) => {
    root.rotationQuaternion = Quaternion.FromEulerAngles(1, 0, 0);
    root.rotation.y = 1;
  },
  'an uneven scale': (root) => root.scaling.set(2, 3, 0.5) && root.rotation.set(1, 1, 0),
  'a mirror': (root) => root.scaling.set(1, -2, 1) && root.rotation.set(0, 1, 0),
  'a scaling determinant': (root) => (root.scalingDeterminant = 2),
  'a pivot': (root) => root.setPivotPoint(new Vector3(1, 2, 0)).rotation.set(0, 0, 1),
  'a billboard': (root) => (root.billboardMode = TransformNode.BILLBOARDMODE_ALL),
  'an infinite distance': (root) => (root.infiniteDistance = true),
  'a frozen matrix': (root) => root.freezeWorldMatrix(Matrix.Translation(5, 6, 7)),
};

it.each(Object.keys(waysToPlace).flatMap((way) => [false, true].map((isRightHanded) => ({ way, isRightHanded }))))(
  "stands where its root's world matrix says, with $way, right-handed: $isRightHanded",
  async ({ way, isRightHanded }) => {
    const scene = Object.assign(createScene(), { useRightHandedSystem: isRightHanded });
    const systems = [{ ...single({ simulationSpace: 'world' }), transform: { position: [1, 2, 0] } }];
    const instance = (await loadEffect({ format: 'kunai-vfx', version: 1, systems }, scene)).instantiate();
    scene.render();
    instance.root.position.set(3, -1, 2);
    waysToPlace[way](instance.root);
    instance.play();
    for (let frame = 0; frame < 2; frame++) scene.render();
    const expected = Vector3.TransformCoordinates(new Vector3(1, 2, 0), instance.root.computeWorldMatrix(true));
    expectClose((await instance.read())[0].particles[0].position, expected.asArray());
  },
);
