import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findChromium, softwareRenderingFlags } from '../../main/server/browsers';
import { distFolder, projectFolder, quietFlags } from '../support/environment';
import { Picture } from '../support/pictures';

const origin = 'http://localhost';
const page =
  '<canvas width=64 height=64></canvas><script src=babylon/babylon.js></script><script src=kunai/kunai.js></script>';

/** It looks along +Z from 4 m, so that a metre at the origin is 8 pixels. */
async function play(url: string) {
  const { BABYLON, KUNAI } = globalThis as any;
  const canvas = document.querySelector('canvas')!;
  const engine = ((globalThis as any).engine ??= new BABYLON.Engine(canvas));
  const scene = new BABYLON.Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new BABYLON.FreeCamera('camera', new BABYLON.Vector3(0, 0, -4), scene).fov = Math.PI / 2;
  const prefab = await KUNAI.loadEffect(url, scene);
  await prefab.preload();
  prefab.spawn();
  engine.getDeltaTime = () => 1000 / 60;
  for (let frame = 0; frame < 3; frame++) scene.render();
  const played = { png: canvas.toDataURL().split(',')[1], warnings: prefab.warnings };
  scene.dispose();
  return played;
}

/** A game of two script tags in Chromium. Gives a function that spawns an effect of the folder, and takes a picture. */
export async function startScriptGame(effects: string): Promise<(name: string) => Promise<Picture>> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...softwareRenderingFlags, ...quietFlags],
  });
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  const folders = {
    effects,
    babylon: join(projectFolder, 'node_modules/babylonjs'),
    kunai: join(distFolder, 'script'),
  };
  await tab.route('**', (route) => {
    const [, folder, ...rest] = decodeURIComponent(new URL(route.request().url()).pathname).split('/');
    return route.fulfill(
      folder in folders ? { path: join(folders[folder], ...rest) } : { contentType: 'text/html', body: page },
    );
  });
  await tab.goto(origin);
  return async (name) => {
    const { png, warnings } = await tab.evaluate(play, `effects/${name}`);
    return new Picture(Buffer.from(png, 'base64'), warnings);
  };
}
