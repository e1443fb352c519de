import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { compressed } from '../support/compressed';
import { dropFile } from '../support/drop-file';
import { hasElectron } from '../support/environment';
import { pngOf } from '../support/pictures';
import { countPixels, EditorPage, writeImage } from './editor-page';

describe.skipIf(!hasElectron)('the texture library', () => {
  let editor: EditorPage;
  let file: string;
  const savedSystems = async () => (await editor.save(file)).systems;
  const press = (key: string) => editor.page.keyboard.press(key);
  const select = (name: string, ...modifiers: any[]) =>
    editor.page.getByRole('treeitem', { name, exact: true }).click({ modifiers, position: { x: 60, y: 12 } });
  const inModule = (module: string, label: string) =>
    editor.page.locator(`[data-module=${module}]`).getByRole('button', { name: label, exact: true });
  const pick = async (name: string, module = 'material') => {
    await inModule(module, 'Texture library').click();
    await editor.click(name);
    await press('Escape');
  };
  const open = async (...systems: object[]) => {
    const one = { main: { startSpeed: 0 }, emission: { rateOverTime: 0, bursts: [{ count: 1 }] } };
    file = await editor.openSystems(...systems.map((system) => ({ ...one, ...system })));
    await editor.seek(0.5);
  };
  /** Each system's texture, with the tiles that it is cut into. */
  const cuts = async () =>
    (await savedSystems()).map(({ material, textureSheetAnimation: sheet }: any) =>
      [
        material?.texture ?? 'none',
        ...(sheet && sheet.enabled !== false ? [sheet.numTilesX, sheet.numTilesY] : []),
      ].join(' '),
    );
  const beside = (name: string) => join(dirname(file), name);
  const field = () => editor.page.locator('[data-module=material] kunai-image-control').first();

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('gives a flipbook its tiles in the same step of undo', async () => {
    const orange = async () => countPixels((await editor.pictures())[0], (r, g, b) => r > 150 && r > g && r > b + 60);
    await open({});
    await pick('flame');
    await expect.poll(orange).toBeGreaterThan(200);
    await press('ControlOrMeta+z');
    await expect.poll(orange).toBe(0);
    expect(await editor.control('Undo').isDisabled()).toBe(true);
  });

  it('copies the texture beside the effect on saving, and turns the sheet off for a single picture, by keyboard', async () => {
    await open({});
    await editor.click('Texture library');
    await editor.click('flame');
    const [{ material, textureSheetAnimation }] = await savedSystems();
    expect([material.texture, existsSync(beside('flame.png'))]).toEqual(['flame.png', true]);
    expect(textureSheetAnimation).toMatchObject({ numTilesX: 12, numTilesY: 4, timeMode: 'fps' });
    for (const key of ['Home', 'ArrowRight', 'Enter', 'Escape']) await press(key);
    expect([await cuts(), await editor.page.locator('kunai-texture-picker').count()]).toEqual([['cel-plus.png'], 0]);
  });

  it('takes the tiles away with the flipbook, in every selected system', async () => {
    await open({ name: 'A' }, { name: 'B' });
    await select('B', 'Shift');
    await pick('smoke');
    for (const button of ['Clear Texture', 'Use a plain square', 'Reset Texture', 'Reset Material module']) {
      expect(await cuts()).toEqual(['smoke.png 6 6', 'smoke.png 6 6']);
      await editor.click(button);
      expect(await cuts(), button).toEqual(Array(2).fill(button.includes('square') ? 'builtin:white' : 'none'));
      await press('ControlOrMeta+z');
    }
  });

  it('tells a copy of a flipbook from another file of its name, chosen or dropped', async () => {
    await open({});
    const [own, copy] = [beside('smoke.png'), beside('flame.png')];
    writeImage(own, [0, 255, 0]);
    copyFileSync('assets/textures/flame.png', copy);
    const choose = async (path: string) => {
      await editor.app.answerOpenDialog(path);
      await editor.click('Choose Texture');
    };
    for (const give of [choose, (path: string) => dropFile(field(), path)]) {
      for (const [path, cut] of [
        [copy, 'flame.png 12 4'],
        [own, 'smoke.png'],
      ]) {
        await give(path);
        await field().getByTitle(path).waitFor();
        expect(await cuts()).toEqual([cut]);
      }
    }
  });

  it('pastes a material with its tiles, or with none', async () => {
    await open({ name: 'A' }, { name: 'B' }, { name: 'C' }, { name: 'D' });
    await pick('smoke');
    await editor.click('Copy Material');
    await select('B');
    await select('C', 'Shift');
    await press('ControlOrMeta+v');
    expect(await cuts()).toEqual([...Array(3).fill('smoke.png 6 6'), 'none']);
    await select('D');
    await editor.click('Copy Material');
    await select('A');
    await press('ControlOrMeta+v');
    expect(await cuts()).toEqual(['none', 'smoke.png 6 6', 'smoke.png 6 6', 'none']);
  });

  it("gives a trail one tile of a flipbook, and leaves the particles' sheet alone", async () => {
    await open({ trails: {}, trailMaterial: {}, textureSheetAnimation: { numTilesX: 3, numTilesY: 5 } });
    await pick('wisps', 'trailMaterial');
    expect((await savedSystems())[0].trailMaterial).toEqual({
      texture: 'wisps.png',
      tiling: [0.5, 0.5],
      offset: [0.5, 0.5],
    });
    await inModule('trailMaterial', 'Clear Texture').click();
    const [{ trailMaterial }] = await savedSystems();
    expect([trailMaterial.tiling, trailMaterial.offset, await cuts()]).toEqual([undefined, undefined, ['none 3 5']]);
  });

  it("starts with what suits the field, and offers the effect's own folder", async () => {
    await open({ trails: {}, trailMaterial: {} });
    writeImage(beside('a-green.png'), [0, 255, 0]);
    const titles = () => editor.page.locator('kunai-texture-picker h3').allTextContents();
    await inModule('trailMaterial', 'Texture library').click();
    await expect.poll(async () => (await titles()).slice(0, 3)).toEqual(['Strips', "The effect's folder", 'Sprites']);
    await editor.control('bolt').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter', 'Escape']) await press(key);
    await expect.poll(async () => (await savedSystems())[0].trailMaterial.texture).toBe('a-green.png');
  });

  it('takes a KTX2 file, and shows it', async () => {
    await open({});
    writeFileSync(beside('packed.ktx2'), compressed('opaque-upward.ktx2'));
    await dropFile(field(), beside('packed.ktx2'));
    const greens = async () =>
      countPixels(PNG.sync.read(await editor.control('Texture thumbnail').first().screenshot()), (r, g) => g > r + 60);
    await expect.poll(greens).toBeGreaterThan(20);
    expect(await cuts()).toEqual(['packed.ktx2']);
  });

  it('shows all of a texture in its thumbnail', async () => {
    await open({});
    writeFileSync(
      beside('bands.png'),
      pngOf(16, 16, (_, y) => (y < 4 ? [255, 0, 0, 255] : y < 12 ? [0, 0, 255, 255] : [0, 255, 0, 255])),
    );
    await dropFile(field(), beside('bands.png'));
    const shares = async () => {
      const shot = PNG.sync.read(await editor.control('Texture thumbnail').first().screenshot());
      const shareOf = (channel: number) =>
        countPixels(shot, (...color) => color[channel] > 128) / (shot.width * shot.height);
      return [shot.width - shot.height, ...[0, 1, 2].map((channel) => Math.round(4 * shareOf(channel)))].map(Math.abs);
    };
    await expect.poll(shares).toEqual([expect.toSatisfy((difference) => difference <= 1), 1, 1, 2]);
  });
});
