import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { launchBrowserEditor, type BrowserEditor } from '../support/browser-editor';
import { dropFile } from '../support/drop-file';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { hasChromium } from '../support/environment';
import { describeSandbox } from '../support/page-sandbox';
import { square } from '../support/pictures';
import { packageOf } from '../support/unity-package';
import { asset, gameObject, header } from '../support/unity-project';
import { resetPage } from './editor-page';

const markupName = '<img src=x onerror=alert(1)>.vfx';
const files = {
  'launch.vfx': effectText('Launch', 'used.png'),
  'used.png': whitePng,
  'taken.vfx': 'taken',
  'cut.vfx': '{"format": ',
  'more/other.vfx': effectText('Other'),
  'more/puff.vfx': JSON.stringify({
    format: 'kunai-vfx',
    version: 1,
    name: 'Puff',
    systems: [square({ main: { loop: false, duration: 0.1, startLifetime: 0.03 } })],
  }),
  'download/prying.vfx': effectText('Prying', '../used.png'),
  'more/dropped.png': whitePng,
  'more/sparks.prefab': header + gameObject(10, 'Sparks', { system: [] }),
  'more/kit.unitypackage': packageOf({
    ...asset('Assets/Fire.prefab', 1, header + gameObject(10, 'Fire', { system: [] })),
    ...asset('Assets/Ice.prefab', 2, header + gameObject(10, 'Ice', { system: [] })),
  }),
  [markupName]: '',
};

describe.skipIf(!hasChromium)('the editor in a browser', () => {
  let editor: BrowserEditor;
  let errorsAtStart: string[];
  let at: ReturnType<typeof folderWith>;
  const title = () => editor.page.title();
  const chooser = () => editor.page.frameLocator('iframe');
  const chooserButton = (name: string) => chooser().getByRole('button', { name, exact: true });
  const chooserGone = () => editor.page.locator('iframe').waitFor({ state: 'detached' });
  const stop = () => editor.page.locator('button[aria-label=Stop]').dispatchEvent('click');
  async function open(name: string) {
    await editor.page.keyboard.press('Control+o');
    await editor.answerChooser(at(name));
    await expect.poll(() => editor.page.locator('.document').getAttribute('title')).toBe(at(name));
    await stop();
    await chooserGone();
  }

  beforeAll(async () => {
    editor = await launchBrowserEditor({ file: folderWith(files)('launch.vfx') });
    await vi.waitFor(async () => expect(await title()).toMatch(/^launch.* – Kunai$/i), 60_000);
    await editor.page.locator('.alive').waitFor();
    errorsAtStart = [...editor.errors];
  });
  beforeEach(async () => {
    at = folderWith(files);
    await resetPage(editor.page);
  });
  afterAll(() => editor.close());

  it('starts with no errors', () => {
    expect(errorsAtStart).toEqual([]);
  });

  describeSandbox(() => editor.page);

  it('shows file names as text, in a chooser that the page cannot reach into', async () => {
    await open('launch.vfx');
    await editor.page.keyboard.press('Control+o');
    await chooserButton(markupName).waitFor();
    expect(await editor.page.locator('iframe').evaluate((frame: any) => frame.contentDocument)).toBeNull();
    await chooserButton('Cancel').click();
    await chooserGone();
  });

  it('explains a bad file in the chooser, then opens another by browsing', async () => {
    await open('launch.vfx');
    await editor.page.keyboard.press('Control+o');
    await editor.answerChooser('cut.vfx');
    await expect.poll(() => chooser().getByRole('alert').innerText()).toContain(`${at('cut.vfx')}:1:`);
    await chooserButton('more/').click();
    await chooserButton('other.vfx').dblclick();
    await expect.poll(title).toMatch(/^other/i);
  });

  it('asks before Save As replaces a file', async () => {
    await open('more/other.vfx');
    await editor.page.keyboard.press('Control+Shift+s');
    await editor.answerChooser(at('taken'));
    await chooserButton('Replace').waitFor();
    expect(readFileSync(at('taken.vfx'), 'utf8')).toBe('taken');
    await chooserButton('Replace').click();
    await expect.poll(() => readFileSync(at('taken.vfx'), 'utf8')).toContain('"name": "Other"');
  });

  it('reopens a recent file, and takes a dropped image into its field and later beside the effect', async () => {
    const { page } = editor;
    await open('launch.vfx');
    await open('more/other.vfx');
    await page.getByRole('button', { name: 'Recent' }).click();
    await page
      .getByRole('menuitem', { name: /^launch\.vfx/ })
      .first()
      .click();
    await expect.poll(title).toBe('launch.vfx – Kunai');
    await page.keyboard.press('Space');

    await dropFile(page.locator('kunai-image-control').first(), at('more/dropped.png'));
    await expect.poll(title).toMatch(/^• /);
    await page.keyboard.press('Control+s');
    await expect.poll(() => readFileSync(at('launch.vfx'), 'utf8')).toContain('"dropped.png"');
    expect(readFileSync(at('dropped.png'))).toEqual(whitePng);
  });

  it('opens a dropped effect as an untitled one', async () => {
    await dropFile(editor.page.locator('kunai-top-bar'), at('more/other.vfx'));
    await expect.poll(title).toBe('Other – Kunai');
  });

  it('imports a Unity prefab', async () => {
    await editor.page.getByRole('button', { name: 'Import', exact: true }).click();
    await editor.answerChooser(at('more/sparks.prefab'));
    await chooser().getByRole('heading', { name: 'Save Effect' }).waitFor();
    await editor.answerChooser(at('imported'));
    await editor.page.getByRole('dialog', { name: 'Imported 1 system' }).getByRole('button', { name: 'Close' }).click();
    await expect.poll(title).toBe('imported.vfx – Kunai');
  });

  it('imports a dropped Unity package into a new folder', async () => {
    const { page } = editor;
    await dropFile(page.locator('kunai-top-bar'), at('more/kit.unitypackage'));
    await page.getByRole('button', { name: 'Import 2 Effects…' }).click();
    await editor.answerChooser(at('fresh'));
    await page.getByRole('dialog', { name: 'Imported 2 effects' }).getByRole('button', { name: 'Close' }).click();
    expect(readFileSync(at('fresh/Ice.vfx'), 'utf8')).toContain('"Ice"');
  });

  it('exports a bundle, and opens it by the chooser and by drop', async () => {
    const { page } = editor;
    await open('launch.vfx');
    await expect.poll(title).toBe('launch.vfx – Kunai');
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Bundle…' }).click();
    await editor.answerChooser(at('packed'));
    await page.getByText('Exported packed.vfxb').waitFor();
    await page.keyboard.press('Control+o');
    await editor.answerChooser(at('packed.vfxb'));
    await expect.poll(title).toBe('Launch – Kunai');

    await chooserGone();
    await open('more/other.vfx');
    await expect.poll(title).toBe('other.vfx – Kunai');
    await dropFile(page.locator('kunai-top-bar'), at('packed.vfxb'));
    await expect.poll(title).toBe('Launch – Kunai');
    await page.keyboard.press('Control+s');
    await editor.answerChooser(at('more/deep'));
    await expect.poll(title).toBe('deep.vfx – Kunai');
    expect(readFileSync(at('more/deep.vfx'), 'utf8')).toContain('"used.png"');
  });

  it('asks before it packs a file from outside the project', async () => {
    const { page } = editor;
    await open('download/prying.vfx');
    await expect.poll(title).toBe('prying.vfx – Kunai');
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Bundle…' }).click();
    await editor.answerChooser(at('prying'));
    await page.getByText(at('used.png')).waitFor();
    await page.getByRole('button', { name: 'Include' }).click();
    await page.getByText('It took used.png.').waitFor();
  });

  it('exports a sprite sheet', async () => {
    const { page } = editor;
    await dropFile(page.locator('kunai-top-bar'), at('more/puff.vfx'));
    await expect.poll(title).toBe('Puff – Kunai');
    await stop();
    await page.keyboard.press('Control+Shift+e');
    await page.getByRole('button', { name: 'Export…' }).click();
    await editor.answerChooser(at('puff'));
    await page.getByText('Exported puff.png: 1 frame of 256×256').waitFor({ timeout: 120_000 });
    expect(JSON.parse(readFileSync(at('puff.json'), 'utf8')).meta.image).toBe('puff.png');
  });

  it('asks before unsaved work is lost to closing its tab or the page', async () => {
    const { page } = editor;
    await page
      .getByRole('button', { name: /add system/i })
      .first()
      .click();
    await expect.poll(title).toMatch(/^• /);

    await page.keyboard.press('Alt+w');
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    expect(await title()).toMatch(/^• /);

    const prompt = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    expect((await prompt).type()).toBe('beforeunload');
    await (await prompt).dismiss();
  });
});
