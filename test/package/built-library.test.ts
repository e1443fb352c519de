/** The library's build renames properties and rewrites functions, so it is played beside its source. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import * as source from '../../modules';
import { shots } from '../../tools/thumbnail-shots';
import { distFolder, projectFolder } from '../support/environment';
import { createBareEngine, readFrame } from '../support/node-engine';

const folder = join(projectFolder, 'assets/presets');
const presets = readdirSync(folder).flatMap((name) => /(.*)\.vfx$/.exec(name)?.[1] ?? []);
const textOf = (preset: string) => readFileSync(join(folder, `${preset}.vfx`), 'utf8');
const libraries = [source];

beforeAll(async () => {
  libraries.push(await import(/* @vite-ignore */ pathToFileURL(join(distFolder, 'library/index.js')).href));
});

async function play(library: typeof source, engine: AbstractEngine, preset: string, text: string) {
  const { time = 0.5, camera = [0, 1, -5], target = [0, 1, 0] } = shots[preset] ?? {};
  const scene = new Scene(engine);
  onTestFinished(() => scene.dispose());
  scene.clearColor.set(0, 0, 0, 1);
  new FreeCamera('camera', Vector3.FromArray(camera), scene).setTarget(Vector3.FromArray(target));
  const prefab = await library.loadEffect(JSON.parse(text), scene, {
    backend: 'cpu',
    rootUrl: pathToFileURL(`${folder}/`),
  });
  expect(prefab.warnings).toEqual([]);
  const instance = prefab.instantiate({ manualClock: true });
  // Some presets have a million particles, and fewer take the same paths.
  for (const { main } of instance.systems) main.maxParticles = Math.min(main.maxParticles, 2000);
  instance.play();
  instance.advance(time);
  await instance.whenReady();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  const systems = await instance.read();
  expect(systems.some(({ particles }) => particles.length > 0)).toBe(true);
  return JSON.stringify({ effect: prefab.effect, radius: instance.radius, systems }, null, 1);
}

it('has parts that each load, and that import each other in no circle', async () => {
  const at = (name: string) => join(distFolder, 'library', name);
  const importsOf = (name: string) =>
    [...readFileSync(at(name), 'utf8').matchAll(/^import .*"(\..*)";$/gm)].map(([, path]) => join(name, '..', path));
  for (const name of readdirSync(at(''), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.js'),
  )) {
    const needed = new Set(importsOf(name));
    for (const other of needed) for (const next of importsOf(other)) needed.add(next);
    expect([...needed], name).not.toContain(name);
    await import(/* @vite-ignore */ pathToFileURL(at(name)).href);
  }
});

it.each(presets)('gives the particles that its source gives, for %s', async (preset) => {
  const states = [];
  for (const library of libraries) states.push(await play(library, new NullEngine(), preset, textOf(preset)));
  expect(states[1]).toBe(states[0]);
});

it('draws the pixels that its source draws', async () => {
  const engine = await createBareEngine(64, 48);
  // Only a browser decodes images.
  const text = textOf('campfire').replace(/"[^"]*\.png"/g, '"builtin:dot"');
  const frames = [];
  for (const library of libraries)
    frames.push(await play(library, engine, 'campfire', text).then(() => readFrame(engine)));
  expect(frames[0].some((level, i) => i % 4 < 3 && level > 0)).toBe(true);
  expect(frames[1]).toEqual(frames[0]);
});
