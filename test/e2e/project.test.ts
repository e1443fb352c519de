import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowserEditor } from '../support/browser-editor';
import { dropFile } from '../support/drop-file';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { hasChromium, hasElectron, temporaryFolder } from '../support/environment';
import { countDifferences, EditorPage, writeEffect, writeImage } from './editor-page';
import { startScriptGame } from './script-game';

const users = ['fire', 'ice', 'poison'];

const square = (name: string, x: number, texture: string) => ({
  name,
  transform: { position: [x, 0, 0] },
  main: { startSpeed: 0, startSize: 1, startLifetime: 2, duration: 2, loop: false },
  emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
  material: { texture },
});

/** Ten effects: a green spark at the right, three blue spells at the left, and six more. */
function writeLibrary() {
  const at = folderWith({ 'fx/art/.keep': '', 'fx/spells/.keep': '', 'fx/world/.keep': '' });
  writeImage(at('fx/art/dot.png'), [0, 255, 0]);
  writeImage(at('fx/art/blue.png'), [0, 0, 255]);
  writeEffect(at('fx/spark.vfx'), square('Flash', 2, 'art/dot.png'));
  for (const name of users) writeEffect(at(`fx/spells/${name}.vfx`), square('Core', -2, '../art/blue.png'));
  for (let n = 0; n < 6; n++) writeEffect(at(`fx/world/mist-${n}.vfx`), square('Mist', 0, '../art/dot.png'));
  return at;
}

function handlesOf(editor: EditorPage) {
  const { page } = editor;
  const card = (name: string) => page.getByRole('tree', { name: 'Files' }).getByRole('treeitem', { name, exact: true });
  const titled = (name: string) => expect.poll(editor.app.title).toBe(`${name} – Kunai`);
  return {
    card,
    titled,
    tabs: () =>
      page
        .getByRole('tablist', { name: 'Open effects' })
        .getByRole('tab')
        .evaluateAll((tabs) => tabs.map(({ ariaLabel }) => ariaLabel)),
    async search(text: string) {
      await editor.startTyping('Search files', text);
      if (!text) await editor.press('Escape');
    },
    /** Stopped, so that software drawing leaves the cores to the test. */
    async shown(name: string) {
      await titled(name);
      await editor.tap(page.locator('button[aria-label=Stop]'));
    },
  };
}

it.skipIf(!hasElectron || !hasChromium)(
  'nests, edits, renames and exports a folder of ten effects, which a game then plays',
  async () => {
    const at = writeLibrary();
    const editor = await EditorPage.launch({}, true);
    onTestFinished(() => editor.app.close());
    const { page, app } = editor;
    const { card, titled, tabs, search, shown } = handlesOf(editor);
    const systems = page.getByRole('tree', { name: 'Systems' });

    await page.getByRole('button', { name: 'Campfire' }).waitFor();
    await app.answerOpenDialog(at('fx'));
    await editor.click('Open a folder…');
    const greenPixels = await card('spark.vfx')
      .locator('img')
      .evaluate(
        async (image: HTMLImageElement) => {
          await image.decode();
          const context = new OffscreenCanvas(32, 24).getContext('2d')!;
          context.drawImage(image, 0, 0, 32, 24);
          const { data } = context.getImageData(0, 0, 32, 24);
          return data.filter((red, i) => i % 4 === 0 && data[i + 1] > red + 60).length;
        },
        undefined,
        { timeout: 90_000 },
      );
    expect(greenPixels).toBeGreaterThan(100);

    const waysToNest = [
      () => card('spark.vfx').dragTo(page.locator('kunai-viewport')),
      () => card('spark.vfx').dragTo(systems),
      async () => {
        await card('spark.vfx').click({ button: 'right' });
        await page.getByRole('menuitem', { name: 'Nest in the open effect' }).click();
      },
    ];
    for (const [i, name] of users.entries()) {
      await search(name);
      await editor.press('Enter');
      await shown(`${name}.vfx`);
      await search('spark');
      await waysToNest[i]();
      await titled(`• ${name}.vfx`);
    }

    await card('spark.vfx').dblclick();
    await shown('spark.vfx');
    await editor.type('Start Size', '2');

    // While all four tabs are unsaved.
    await search('dot');
    await editor.press('ArrowDown', 'F2');
    await page.keyboard.type('glow');
    await editor.press('Enter');
    await page.getByText('Renamed dot.png to glow.png, and mended 7 effects.').waitFor();
    await page.locator('kunai-image-control').getByText('glow.png').waitFor();
    expect(await tabs()).toEqual([...users, 'spark'].map((name) => `${name}.vfx, unsaved`));

    await app.answerOpenDialog(at('game'));
    await editor.click('Export folder');
    await editor.click('Save');
    await page.getByText(/^Exported 10 effects/).waitFor();
    await editor.click('Done');
    await editor.press('Control+Tab');
    await shown('fire.vfx');
    await editor.seek(0.1);
    expect([await editor.counts(), await page.getByRole('status').count(), app.errors]).toEqual([[2], 0, []]);
    expect(readdirSync(at('game/art'))).toEqual(['blue.png', 'glow.png']);

    await app.close();
    rmSync(at('fx'), { recursive: true });
    const play = await startScriptGame(at('game'));
    for (const name of users) {
      const picture = await play(`spells/${name}.vfx`);
      expect([picture.warnings, picture.at(16, 32), picture.at(48, 32)]).toEqual([[], [0, 0, 255], [0, 255, 0]]);
      // A metre is 8 pixels: the spell's own square, and the spark at its edited size.
      expect(picture.lit().count).toBe(8 ** 2 + 16 ** 2);
    }
  },
);

it.skipIf(!hasElectron)(
  'follows the disk, moves by drag, checks, and keeps tabs through a reload and a quit',
  async () => {
    const at = folderWith({
      'fx/a.vfx': effectText('A', 'dot.png'),
      'fx/b.vfx': effectText('B', ''),
      'fx/cut.vfx': '{',
      'fx/dot.png': whitePng,
      'fx/art/other.png': whitePng,
    });
    const profile = temporaryFolder();
    const editor = await EditorPage.launch({ file: at('fx/a.vfx'), profile });
    onTestFinished(() => editor.app.close());
    const { page, app } = editor;
    const { card, titled, tabs, shown } = handlesOf(editor);
    const textureOf = (name: string) => JSON.parse(readFileSync(at(name), 'utf8')).systems[0].material.texture;
    await shown('a.vfx');

    await dropFile(page.locator('kunai-top-bar'), at('fx'));
    await card('cut.vfx').waitFor();
    await expect.poll(() => card('cut.vfx').getAttribute('title')).toContain('cut.vfx:1:');
    await card('dot.png').dragTo(card('art'));
    await card('art/dot.png').waitFor();
    expect([textureOf('fx/a.vfx'), await tabs()]).toEqual(['art/dot.png', ['a.vfx']]);

    await card('art/other.png').dragTo(page.locator('kunai-image-control').first());
    await titled('• a.vfx');
    await editor.seek(0.5);
    const [before] = await editor.pictures();
    await card('b.vfx').dblclick();
    await shown('b.vfx');
    await editor.drag(page.locator('.picture').first(), 40, 0);
    await card('art/dot.png').dragTo(page.locator('kunai-viewport'));
    await titled('• b.vfx');
    await editor.press('Control+Shift+Tab');
    await titled('• a.vfx');
    // It is paused where it was, and seen from where it was.
    await expect.poll(async () => countDifferences((await editor.pictures())[0], before, 8)).toBeLessThan(20);

    await editor.click('Check folder');
    await editor.click("Don't Save");
    await page.getByText(/^Checked 3 effects/).waitFor({ timeout: 120_000 });
    expect(await page.getByRole('dialog').locator('li').first().innerText()).toContain('cut.vfx:1:');
    await editor.click('Done');
    rmSync(at('fx/cut.vfx'));
    await card('cut.vfx').waitFor({ state: 'detached' });

    await page.reload();
    await card('b.vfx').waitFor();
    await shown('• a.vfx');
    expect([await tabs(), app.errors]).toEqual([['a.vfx, unsaved', 'b.vfx, unsaved'], []]);
    await app.forgetDialogs();
    await app.requestClose();
    await expect.poll(app.shownDialogs).toMatchObject([{ options: { message: 'Save the changes to 2 effects?' } }]);
    await app.answerMessageBox('Save All');
    await Promise.all([once(app.app.process(), 'exit'), app.requestClose()]);
    expect(['fx/a.vfx', 'fx/b.vfx'].map(textureOf)).toEqual(['art/other.png', 'art/dot.png']);
    expect(readdirSync(join(profile, 'autosave'))).toEqual([]);
  },
);

it.skipIf(!hasChromium)('opens, renames and exports a folder in a browser', async () => {
  const at = folderWith({ 'one/dot.png': whitePng, 'two/a.vfx': effectText('A', 'b.png'), 'two/b.png': whitePng });
  const { page, answerChooser, errors, close } = await launchBrowserEditor({ file: at('one') });
  onTestFinished(close);
  const card = (name: string) => page.getByRole('treeitem', { name, exact: true });
  const chooserButton = (name: string) => page.frameLocator('iframe').getByRole('button', { name, exact: true });
  await card('dot.png').locator('img').waitFor();

  await page.keyboard.press('Control+Shift+o');
  for (const name of ['../', 'two/']) await chooserButton(name).click();
  await chooserButton('a.vfx').waitFor();
  await chooserButton('Open Folder').click();
  await card('b.png').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('<b>');
  await page.keyboard.press('Enter');
  await page.getByText('b.png was not renamed. A name cannot hold <.').waitFor();

  await page.getByRole('button', { name: 'Export folder' }).click();
  await answerChooser(at('out'));
  await page.getByText(/^Exported 1 effect/).waitFor();
  expect(existsSync(at('out/b.png'))).toBe(true);
  // The browser logs the server's refusal of the name.
  expect(errors.filter((error) => !error.includes('status of'))).toEqual([]);
});
