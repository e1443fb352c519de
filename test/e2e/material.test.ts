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
  expect(editor.app.errors).toEqual([]);
});
