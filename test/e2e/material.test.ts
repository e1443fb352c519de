import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { tgaFile } from '../support/images';
import { square } from '../support/pictures';
import { countPixels, EditorPage, writeEffect } from './editor-page';

it.skipIf(!hasElectron)('edits the material, shows each edit, and saves only what changed', async () => {
  const path = join(temporaryFolder(), 'material.vfx');
  const noise = join(dirname(path), 'noise.tga');
  writeFileSync(
    noise,
    tgaFile(2, 1, (x) => Array(3).fill(255 * x)),
  );
  writeEffect(path, square({ transform: { position: [0, 2, 0] }, main: { startColor: [0, 1, 0, 1] } }));
  const editor = await EditorPage.launch({ file: path });
  onTestFinished(() => editor.app.close());
  const green = async () => countPixels((await editor.pictures())[0], (r, g, b) => g > 200 && r < 120 && b < 120);
  await editor.seek(0.5);
  const whole = await green();
  expect(whole).toBeGreaterThan(1000);

  await editor.choose('Resolution Scale', '1/4');
  await editor.type('Tiling Y', '2');
  await editor.click('Add Dissolve');
  await editor.choose('Amount mode', 'Constant');
  await editor.type('Amount', '0.5');
  await editor.type('Edge Width', '0');
  await editor.type('Glow Width', '0');
  await editor.app.answerOpenDialog(noise);
  await editor.click('Choose Noise Texture');
  await editor.control('Dissolve').locator('kunai-image-thumbnail canvas').waitFor();
  await expect.poll(async () => (await green()) / whole).toBeCloseTo(0.5, 1);

  expect((await editor.save(path)).systems[0].material).toEqual({
    texture: 'builtin:white',
    tiling: [1, 2],
    resolutionScale: 0.25,
    dissolve: { amount: 0.5, noiseTexture: 'noise.tga', edgeWidth: 0, glowWidth: 0 },
  });

  // The sprite is white, so the ramp's thumbnail has the last colour of its gradient.
  const thumbnail = (layer: string) =>
    editor
      .control(`${layer} layer`)
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) => [...canvas.getContext('2d')!.getImageData(60, 40, 1, 1).data]);
  await editor.click('Material view');
  expect(await editor.page.locator('kunai-foldout').first().getAttribute('label')).toBe('Material');
  await editor.click('Remove Dissolve');
  await editor.click('Add Ramp');
  await editor.click('Color gradient');
  await editor.click('Color stop 4');
  await editor.type('Hex', '#0000ff');
  await editor.type('Stop intensity', '1');
  await expect.poll(() => thumbnail('Ramp'), { timeout: 60_000 }).toEqual([0, 0, 255, 255]);
  expect(await thumbnail('Sprite')).toEqual([255, 255, 255, 255]);
  await editor.type('Stop intensity', '3');
  const { material } = (await editor.save(path)).systems[0];
  expect([material.dissolve, material.ramp.color.gradient.colors[3].color]).toEqual([undefined, [0, 0, 3]]);
  expect(editor.app.errors).toEqual([]);
});
