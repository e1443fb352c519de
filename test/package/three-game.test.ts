import { rmSync, writeFileSync } from 'node:fs';
import { build, createServer, preview, type Rolldown } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium } from '../support/environment';
import { colorsOf, fileOf, plainPng, smallGame, squareAt, useBrowser } from './small-game';

const mainScript = `
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { loadEffect, updateEffects } from 'kunai-vfx/three';
import effect from './fx/effect.vfx';

const renderer = new WebGLRenderer();
renderer.setSize(32, 8);
const scene = new Scene();
const camera = new PerspectiveCamera((360 / Math.PI) * Math.atan(0.1), 4);
camera.position.z = 10;

function colors() {
  updateEffects(scene, 1 / 60);
  renderer.render(scene, camera);
  const copy = new OffscreenCanvas(32, 8).getContext('2d', { willReadFrequently: true });
  copy.drawImage(renderer.domElement, 0, 0);
  const colorAt = (x) => [...'rgb'].filter((_, i) => copy.getImageData(x, 4, 1, 1).data[i] > 80).join('');
  return [4, 12, 20, 28].map((x) => colorAt(x) || '-').join(' ');
}
loadEffect(effect, scene, { renderer }).then((prefab) => (window.game = { instance: prefab.spawn(), colors }));`;

describe.skipIf(!hasChromium)('a three.js game that has no Babylon.js', () => {
  const open = useBrowser();

  it('builds, and draws an imported effect', async () => {
    const { at, config } = await smallGame({
      'main.js': mainScript,
      'fx/green.png': plainPng(0, 255, 0),
      'fx/effect.vfx': fileOf([
        squareAt(-3, 'Textured', { material: { texture: 'green.png' } }),
        squareAt(1, 'Stirred', { main: { startColor: [1, 0, 0, 1] }, noise: { strength: 0.001 } }),
      ]),
    });
    rmSync(at('node_modules/@babylonjs'), { recursive: true });
    const { output } = (await build(config({ build: { minify: false } }))) as Rolldown.RolldownOutput;
    const ids = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    expect(ids.filter((id) => /babylon/i.test(id))).toEqual([]);

    const server = await preview(config());
    onTestFinished(() => server.close());
    const { page, problems } = await open(server.resolvedUrls!.local[0]);
    await expect.poll(colorsOf(page)).toBe('g - r -');
    // three.js says that the software renderer lacks an extension.
    expect(problems.filter((text) => !text.includes('KHR_parallel_shader_compile'))).toEqual([]);
  });

  it('reloads a saved effect into the running game', async () => {
    const plain = fileOf([squareAt(-3, 'Plain', { main: { startColor: [1, 0, 0, 1] } })]);
    const { at, config } = await smallGame({ 'main.js': mainScript, 'fx/effect.vfx': plain });
    rmSync(at('node_modules/@babylonjs'), { recursive: true });
    const server = await (await createServer(config())).listen();
    onTestFinished(() => server.close());
    const { page } = await open(server.resolvedUrls!.local[0]);
    await expect.poll(colorsOf(page)).toBe('r - - -');
    await page.evaluate('game.isFirstLoad = true');
    writeFileSync(at('fx/effect.vfx'), fileOf([squareAt(1, 'New', { main: { startColor: [0, 0, 1, 1] } })]));
    await expect.poll(colorsOf(page)).toBe('- - b -');
    expect(await page.evaluate('game.isFirstLoad')).toBe(true);
  });
});
