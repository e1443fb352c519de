/** The ways in which work or textures could be lost in a browser, with real mouse and keyboard. */
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findChromium, softwareRenderingFlags } from '../../main/server/browsers';
import { answerChooser, startServer } from '../support/browser-editor';
import { dropFile } from '../support/drop-file';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { hasChromium, quietFlags } from '../support/environment';

describe.skipIf(!hasChromium)('work in a browser', () => {
  let browser: Browser;
  beforeAll(async () => {
    const args = [...softwareRenderingFlags, ...quietFlags];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  afterAll(() => browser.close());

  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
  const titled = (page: Page, name: string) => expect.poll(() => page.title()).toBe(`${name} – Kunai`);
  const duration = (page: Page) => page.getByRole('textbox', { name: 'Duration', exact: true }).last();
  const texturesOf = (path: string) => JSON.parse(readFileSync(path, 'utf8')).systems.map((s) => s.material.texture);
  const warnings = (page: Page) => page.getByRole('button', { name: 'Relink…' });

  /** A server of its own, and a way to open tabs on it. They are paused, since every pixel is drawn in software. */
  async function start(file: string) {
    const server = await startServer(['--browser', file]);
    const context = await browser.newContext({ viewport: { width: 900, height: 600 } });
    onTestFinished(async () => void (await Promise.all([context.close(), server.stop()])));
    const openTab = async () => {
      const page = await context.newPage();
      page.on('dialog', (dialog) => dialog.accept());
      await page.goto(server.url);
      await button(page, 'Stop').click();
      return page;
    };
    return { server, openTab, page: await openTab() };
  }

  async function edit(page: Page, text: string) {
    await duration(page).fill(text);
    await duration(page).press('Enter');
  }

  it('saves into a new folder after the last one was renamed, and takes its textures to the next', async () => {
    const at = folderWith({
      'old/fire.vfx': effectText('Fire', 'a.png', 'b.png'),
      'art/a.png': whitePng,
      'art/b.png': whitePng,
    });
    const { page } = await start(at('old/fire.vfx'));
    const chooser = page.frameLocator('iframe');
    await warnings(page).first().click();
    await answerChooser(page, at('art/a.png'));
    await page.getByText('Also found in that folder: b.png').waitFor();
    await expect.poll(() => warnings(page).count()).toBe(0);

    await page.keyboard.press('Control+s');
    await titled(page, 'fire.vfx');
    renameSync(at('old'), at('renamed'));
    await page.keyboard.press('Control+Shift+s');
    await chooser.getByRole('button', { name: 'renamed/' }).waitFor();
    expect(readdirSync(at())).toEqual(['art', 'renamed']);
    await chooser.getByRole('button', { name: 'New Folder' }).click();
    await page.keyboard.type('new');
    await page.keyboard.press('Enter');
    await chooser.getByText(at('new')).waitFor();
    await page.keyboard.press('Enter');
    await page.getByText('Copy 2 files').waitFor();
    await page.keyboard.press('Enter');
    await expect.poll(() => readdirSync(at('new'))).toEqual(['a.png', 'b.png', 'fire.vfx']);
    expect(texturesOf(at('new/fire.vfx'))).toEqual(['a.png', 'b.png']);
  });

  it('loads the textures of a dropped effect once it is saved beside them, and again from Recent', async () => {
    const at = folderWith({
      'fx/fire.vfx': effectText('Fire', 'a.png'),
      'fx/a.png': whitePng,
      'other.vfx': effectText('Other'),
    });
    const { page } = await start(at('other.vfx'));
    await dropFile(page.locator('kunai-top-bar'), at('fx/fire.vfx'));
    await warnings(page).waitFor();
    await page.keyboard.press('Control+s');
    await answerChooser(page, at('fx/copy'));
    await titled(page, 'copy.vfx');
    await expect.poll(() => warnings(page).count()).toBe(0);
    await page.keyboard.press('Control+o');
    await answerChooser(page, at('other.vfx'));
    await titled(page, 'other.vfx');
    await button(page, 'Recent').click();
    await page.getByRole('menuitem', { name: /^copy\.vfx/ }).click();
    await titled(page, 'copy.vfx');
    await page.locator('kunai-image-thumbnail canvas').first().waitFor({ state: 'attached' });
    expect(await warnings(page).count()).toBe(0);
  });

  it('keeps work through a reload, offers it only when its tab has gone, and downloads it from a dead server', async () => {
    const at = folderWith({
      'first.vfx': effectText('First'),
      'fire.vfx': effectText('Fire', 'a.png'),
      'a.png': whitePng,
    });
    const { page, server, openTab } = await start(at('first.vfx'));
    const autosaves = () => {
      const folder = join(server.profile, 'Kunai/autosave');
      return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    };
    await page.keyboard.press('Control+o');
    await answerChooser(page, at('fire.vfx'));
    await titled(page, 'fire.vfx');
    await edit(page, '7');
    await page.reload();
    await button(page, 'Stop').click();
    expect([await page.title(), await duration(page).inputValue()]).toEqual(['• fire.vfx – Kunai', '7']);
    await expect.poll(autosaves).toHaveLength(1);

    const second = await openTab();
    expect(await Promise.all([page, second].map((tab) => button(tab, 'Restore').count()))).toEqual([0, 0]);
    await page.close();
    await second.reload();
    await button(second, 'Restore').click();
    await titled(second, '• fire.vfx');

    await server.stop();
    const [download] = await Promise.all([second.waitForEvent('download'), button(second, 'Download').click()]);
    await download.saveAs(at(`kept/${download.suggestedFilename()}`));
    expect(JSON.parse(readFileSync(at('kept/fire.vfx'), 'utf8')).systems).toMatchObject([
      { main: { duration: 7 }, material: { texture: 'a.png' } },
    ]);
  });
});
