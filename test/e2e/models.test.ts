import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadEffect } from '../../modules';
import { launchBrowserEditor } from '../support/browser-editor';
import { folderWith } from '../support/effect-files';
import { cliScript, hasChromium, hasElectron } from '../support/environment';
import { triangleGltf } from '../support/models';
import { createNodeEngine } from '../support/node-engine';
import { Picture, pngOf } from '../support/pictures';
import { burstOf, expectClose } from '../support/simulation';
import { EditorPage } from './editor-page';

/** Three births on the corners of a triangle 2 m across. The texture tints them, and clips none. */
const corners = (mesh: string) => ({
  name: 'Corners',
  main: { startSpeed: 0, startSize: 0.2 },
  emission: burstOf(3),
  shape: {
    shapeType: 'mesh',
    mesh,
    meshSpawnMode: 'burstSpread',
    scale: [2, 2, 2],
    useTexture: true,
    texture: 'tint.png',
  },
  material: { texture: 'builtin:white' },
});
/** Births that all meet a clear pixel, once there is a model to give them UVs. */
const clipped = (mesh: string) => ({
  emission: burstOf(5),
  shape: { shapeType: 'mesh', mesh, useTexture: true, texture: 'corner.png', textureClipThreshold: 0.5 },
});
const fileOf = (...systems: object[]) => JSON.stringify({ format: 'kunai-vfx', version: 1, systems });
const { text, buffer } = triangleGltf({}, 'triangle.bin');
const at = folderWith({
  'fx.vfx': fileOf(corners('models/triangle.gltf'), {
    name: 'Lost',
    emission: burstOf(2),
    shape: { shapeType: 'mesh', mesh: 'gone.glb' },
    main: { startSize: 0 },
  }),
  'lost.vfx': fileOf(clipped('gone.glb'), { emission: burstOf(2) }),
  'models/triangle.gltf': text,
  'models/triangle.bin': buffer,
  'tint.png': pngOf(1, 1, () => [0, 255, 51, 255]),
  'corner.png': pngOf(3, 3, (x, y) => [255, 255, 255, x === 0 && y === 2 ? 0 : 255]),
});
const lostWarning = /Model not loaded\. .*gone\.glb: /;

function kunai(command: string) {
  const result = spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at(), encoding: 'utf8' });
  expect(result.stderr.trim().split('\n')).toEqual([expect.stringMatching(lostWarning)]);
  expect(result.status).toBe(0);
  return result.stdout;
}

function expectCorners([found, lost]: any[]) {
  expectClose(
    found.particles.flatMap(({ position }: any) => position),
    [0, 0, 0, 0, 2, 0, 2, 0, 0],
  );
  expectClose(found.particles[0].color, [0, 1, 0.2, 1]);
  expect(lost.alive).toBe(2);
}

describe('an effect with one model that loads and one that does not', () => {
  it('is simulated and compared', () => {
    expectCorners(JSON.parse(kunai('simulate fx.vfx --time 0.1 --json')).systems);
    expect(kunai('compare fx.vfx --time 0.1')).toContain('The back ends agree.');
  });

  it.skipIf(!hasChromium && !hasElectron)('is rendered, with the tint that Node reads', () => {
    kunai('render fx.vfx --time 0.1 --out fx.png --size 80x80 --camera 0,0,-4 --target 0,0,0 --fov 90 --raw');
    const picture = new Picture(readFileSync(at('fx.png')));
    expect(picture.lit()).toEqual({ count: 12, x: [39, 61], y: [19, 41] });
    expectClose(picture.at(60, 40), [0, 255, 51], 1);
  });

  it('is ready in a game when loadEffect settles', async () => {
    const server = createServer(({ url }, response) => {
      if (url!.endsWith('gone.glb')) response.writeHead(404).end();
      else response.end(readFileSync(join(at(), url!)));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const scene = new Scene(await createNodeEngine(8, 8));
    onTestFinished(() => scene.dispose());

    const prefab = await loadEffect(`http://127.0.0.1:${(server.address() as any).port}/fx.vfx`, scene);
    expect(prefab.warnings.map(({ message }) => message)).toEqual([
      'Model not loaded. gone.glb: the server answered 404.',
    ]);
    const instance = prefab.instantiate({ manualClock: true });
    instance.seek(0.1);
    expectCorners(await instance.read());
  });
});

describe('the editor names a lost model, plays the rest, and relinks it', () => {
  it.skipIf(!hasElectron)('on the desktop', async () => {
    const editor = await EditorPage.launch({ file: at('lost.vfx') });
    onTestFinished(() => editor.app.close());
    await editor.seek(0.1);
    expect(await editor.page.getByRole('status').innerText()).toMatch(lostWarning);
    expect(await editor.counts()).toEqual([7]);

    await editor.app.answerOpenDialog(at('models/triangle.gltf'));
    await editor.click('Relink…');
    await expect.poll(() => editor.counts()).toEqual([2]);
    expect(await editor.page.getByRole('status').count()).toBe(0);
    expect((await editor.saveAs(at('found.vfx'))).systems[0].shape.mesh).toBe('models/triangle.gltf');
  });

  it.skipIf(!hasChromium)('in a browser', async () => {
    const { page, answerChooser, close } = await launchBrowserEditor({ file: at('lost.vfx') });
    onTestFinished(close);
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    await page.getByRole('button', { name: 'Relink…' }).click();
    await answerChooser('models/triangle.gltf');
    // The page takes no typing until the chooser has closed.
    await page.getByRole('button', { name: 'Relink…' }).waitFor({ state: 'detached' });
    await page.locator('iframe').waitFor({ state: 'detached' });
    await page.getByRole('textbox', { name: 'Time', exact: true }).fill('0.1');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.alive').innerText()).toBe('2');
    expect(await page.getByRole('status').count()).toBe(0);
  });
});
