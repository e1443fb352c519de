/** A game folder with the built package in its node_modules, and a page that plays in a strip of pixels. */
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import type { InlineConfig } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findChromium, softwareRenderingFlags } from '../../main/server/browsers';
import manifest from '../../package.json';
import { folderWith } from '../support/effect-files';
import { distFolder, projectFolder, quietFlags } from '../support/environment';
import { triangleGltf } from '../support/models';
import { pngOf, square } from '../support/pictures';

export const fileOf = (systems: object[], rest = {}) =>
  JSON.stringify({ format: 'kunai-vfx', version: 1, systems, ...rest });
export const plainPng = (...rgb: number[]) => pngOf(2, 2, () => [...rgb, 255]);

const mainScript = `
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadEffect } from 'kunai-vfx';
import effect from './fx/effect.vfx';
window.game = { babylon: { CreatePlane, Engine, FreeCamera, Scene, StandardMaterial, Vector3, WebGPUEngine }, loadEffect, effect };`;

type Files = Record<string, string | Uint8Array>;

export async function smallGame(files: Files, { isOldest = false } = {}) {
  const at = folderWith({
    'package.json': '{ "type": "module" }',
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    'main.js': mainScript,
    ...files,
  });
  const installed = at('node_modules/kunai-vfx');
  cpSync(join(projectFolder, 'package.json'), join(installed, 'package.json'));
  for (const folder of ['library', 'three', 'main'])
    cpSync(join(distFolder, folder), join(installed, 'dist', folder), { recursive: true });
  for (const folder of ['presets', 'textures'])
    cpSync(join(projectFolder, 'assets', folder), join(installed, 'assets', folder), { recursive: true });
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) {
    const source = isOldest ? name.replace(/^@babylonjs\/(.*)/, 'babylon-$1-oldest') : name;
    mkdirSync(dirname(at(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(projectFolder, 'node_modules', source), at(`node_modules/${name}`), 'junction');
  }
  const { default: kunai } = await import(/* @vite-ignore */ pathToFileURL(join(installed, 'dist/main/vite.js')).href);
  const config = (more: InlineConfig = {}, options = {}): InlineConfig => ({
    root: at(),
    configFile: false,
    logLevel: 'silent',
    plugins: [kunai(options)],
    // Else the loaders, which are linked, would find the checkout's Babylon.js.
    resolve: { dedupe: ['@babylonjs/core'] },
    preview: { host: '127.0.0.1', port: 0 },
    server: { host: '127.0.0.1', port: 0 },
    ...more,
  });
  return { at, config };
}

/** Gives a way to open pages, which close with their test. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: [...softwareRenderingFlags, ...quietFlags],
    });
  });
  afterAll(() => browser?.close());
  return async (url: string) => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      if (['warning', 'error'].includes(message.type()) && !message.text().includes('Performance'))
        problems.push(message.text());
    });
    await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => (problems.push(route.request().url()), route.abort()));
    await page.goto(url, { timeout: 120_000 });
    await page.waitForFunction('window.game', null, { timeout: 120_000 });
    return { page, problems };
  };
}

/** Adds `scene` and `prefab` to the page's `game`, and `colors()`, which draws a frame and names the colours at x = −3, −1, 1 and 3. */
export const startScene = (page: Page, api: string) =>
  page.evaluate(async (api) => {
    const { game } = window as any;
    const { CreatePlane, Engine, FreeCamera, Scene, StandardMaterial, Vector3, WebGPUEngine } = game.babylon;
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 8 });
    const engine = api === 'WebGPU' ? await WebGPUEngine.CreateAsync(canvas, { antialias: false }) : new Engine(canvas);
    engine.getDeltaTime = () => 1000 / 60;
    const scene = (game.scene = new Scene(engine));
    scene.clearColor.set(0, 0, 0, 1);
    new FreeCamera('camera', new Vector3(0, 0, -10), scene).fov = 2 * Math.atan(0.1);
    game.addWall = () => {
      const wall = CreatePlane('wall', { size: 2 }, scene);
      wall.position.set(3.3, 0, 1);
      wall.material = new StandardMaterial('wall', scene);
    };
    game.prefab = await game.loadEffect(game.effect, scene);
    game.colors = async () => {
      await new Promise(requestAnimationFrame);
      engine.beginFrame();
      scene.render();
      engine.endFrame();
      const copy = new OffscreenCanvas(32, 8).getContext('2d', { willReadFrequently: true })!;
      copy.drawImage(canvas, 0, 0);
      const colorAt = (x: number) => [...'rgb'].filter((_, i) => copy.getImageData(x, 4, 1, 1).data[i] > 80).join('');
      return [4, 12, 20, 28].map((x) => colorAt(x) || '-').join(' ');
    };
  }, api);

export const colorsOf = (page: Page) => () => page.evaluate<string>('game.colors()');

export const squareAt = (x: number, name: string, rest: Parameters<typeof square>[0] = {}) =>
  square({
    name,
    transform: { position: [x, 0, 0] },
    ...rest,
    main: { startSize: 1.5, startLifetime: 1000, ...rest.main },
  });

/** Each part reaches other code of Babylon's, and other code that loads on demand. */
export const tour: Files = {
  'fx/green.png': plainPng(0, 255, 0),
  'fx/triangle.gltf': triangleGltf().text,
  'fx/effect.vfx': fileOf(
    [
      squareAt(-3, 'Soft', { backend: 'gpu', material: { texture: 'green.png', softDistance: 0.1 } }),
      squareAt(-1, 'From a model', {
        main: { startColor: [0, 0, 1, 1] },
        shape: { shapeType: 'mesh', mesh: 'triangle.gltf', scale: [0.1, 0.1, 0.1] },
      }),
      squareAt(3, 'Light', {
        renderer: { renderMode: 'none' },
        lights: { ratio: 1, color: [1, 0, 0, 1], intensity: 4, range: 4 },
      }),
    ],
    {
      meshes: [{ name: 'Box', model: 'builtin:box', transform: { position: [1, 0, 0] }, dissolve: { amount: 0 } }],
    },
  ),
};

export async function expectTour(page: Page, api: string) {
  await startScene(page, api);
  const backend = await page.evaluate(`(async () => {
    game.addWall();
    game.instance = game.prefab.spawn();
    await game.instance.whenReady();
    return game.instance.systems[0].backend;
  })()`);
  expect(backend).toBe(api === 'WebGPU' ? 'gpu' : 'cpu');
  await expect.poll(colorsOf(page), { timeout: 90_000 }).toBe('g b - r');
}
