import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { countPixels, EditorPage, writeEffect } from './editor-page';

describe.skipIf(!hasElectron)('the texture library', () => {
  let editor: EditorPage;
  const file = join(temporaryFolder(), 'effect.vfx');
  const savedSystem = async () => (await editor.save(file)).systems[0];

  beforeAll(async () => {
    writeEffect(file, { main: { startSpeed: 0 }, emission: { rateOverTime: 0, bursts: [{ count: 1 }] } });
    editor = await EditorPage.launch({ file });
    await editor.seek(0.5);
  });
  afterAll(() => editor.app.close());

  it('gives a flipbook its tiles in the same step of undo', async () => {
    const orange = async () => countPixels((await editor.pictures())[0], (r, g, b) => r > 150 && r > g && r > b + 60);
    await editor.click('Texture library');
    await editor.click('flame');
    await expect.poll(orange).toBeGreaterThan(200);
    await editor.page.keyboard.press('ControlOrMeta+z');
    await expect.poll(orange).toBe(0);
    expect(await editor.control('Undo').isDisabled()).toBe(true);
  });

  it('copies the texture beside the effect on saving', async () => {
    await editor.click('flame');
    const { material, textureSheetAnimation } = await savedSystem();
    expect([material.texture, existsSync(join(dirname(file), 'flame.png'))]).toEqual(['flame.png', true]);
    expect(textureSheetAnimation).toMatchObject({ numTilesX: 12, numTilesY: 4, timeMode: 'fps' });
  });

  it('is worked by keyboard, and turns the sheet off for a single picture', async () => {
    for (const key of ['ArrowRight', 'ArrowRight', 'Enter', 'Escape']) await editor.page.keyboard.press(key);
    expect(await savedSystem()).toMatchObject({
      material: { texture: 'glow.png' },
      textureSheetAnimation: { enabled: false },
    });
    expect([await editor.page.locator('kunai-texture-picker').count(), editor.app.errors]).toEqual([0, []]);
  });
});
