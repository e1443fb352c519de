import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { readBundle } from '../../modules/format/bundle/read-bundle';
import { dropFile } from '../support/drop-file';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { hasElectron } from '../support/environment';
import { square } from '../support/pictures';
import { expectClose } from '../support/simulation';
import { EditorPage } from './editor-page';

const puff = square({
  main: { loop: false, duration: 0.1, startLifetime: 0.1, startColor: [1, 1, 1, 0.5] },
  material: { texture: 'art/white.png', resolutionScale: 0.5 },
});
const text = JSON.stringify({ format: 'kunai-vfx', version: 1, name: 'Puff', systems: [puff] });
const source = zipSync({ 'effect.vfx': strToU8(text), 'art/white.png': whitePng });
const files = {
  'source.vfxb': source,
  'bad.vfxb': source.subarray(0, 200),
  'sheet/puff.json': 'mine',
  'download/prying.vfx': effectText('Prying', '../Pictures/private.png'),
  'Pictures/private.png': whitePng,
};

async function pick(editor: EditorPage, name: string) {
  await editor.click('Export');
  await editor.page.getByRole('menuitem', { name }).click();
}

it.skipIf(!hasElectron)('opens a bundle from the command line, and exports it with an unsaved edit', async () => {
  const at = folderWith(files);
  const editor = await EditorPage.launch({ file: at('source.vfxb') });
  onTestFinished(() => editor.app.close());
  await editor.seek(0.05);
  expect(await editor.app.title()).toBe('Puff – Kunai');
  await editor.type('Start Size', '3');
  await editor.app.answerSaveDialog(at('out'));
  await pick(editor, 'Bundle…');
  await editor.page.getByText('Exported out.vfxb').waitFor();
  const { effect, readBytes } = readBundle(readFileSync(at('out.vfxb')), 'out');
  expect(effect.systems[0].main.startSize).toBe(3);
  expect(Buffer.from(await readBytes(effect.systems[0].material.texture))).toEqual(whitePng);
  expect(await editor.app.title()).toBe('• Puff – Kunai');

  await dropFile(editor.page.locator('kunai-top-bar'), at('out.vfxb'));
  await expect.poll(() => editor.app.title()).toBe('Puff – Kunai');
  expect(editor.app.errors).toEqual([]);
});

describe.skipIf(!hasElectron)('exporting from the desktop app', () => {
  let at: ReturnType<typeof folderWith>;
  let editor: EditorPage;
  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(async () => {
    at = folderWith(files);
    await editor.reset();
    await editor.open(at('source.vfxb'));
    await editor.tap(editor.page.locator('button[aria-label=Stop]'));
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  /** The dialog keeps its settings from one export to the next, so this puts back all that any case changes. */
  const resetSheet = () =>
    editor.page.locator('kunai-sheet-dialog').evaluate((dialog: any) => {
      const settings = { width: 24, height: 24, sampling: 'frameRate', view: 'angled' };
      for (const [name, value] of Object.entries(settings)) dialog.set(name, name, value);
    });
  const sheetDialog = () => editor.page.getByRole('dialog', { name: 'Export Sprite Sheet' });

  it('exports a Unity prefab by the native menu, with its report', async () => {
    await editor.app.answerSaveDialog(at('puff.prefab'));
    await editor.app.clickMenu('Unity Prefab');
    const report = editor.page.getByRole('dialog', { name: 'Exported puff.prefab' });
    await report.getByText(/resolution/i).waitFor();
    await report.getByText('white.png', { exact: true }).waitFor();
    await report.getByRole('button', { name: 'Close' }).click();
    expect(readFileSync(at('puff-files/white.png'))).toEqual(whitePng);
  });

  it('bakes a sheet, and asks before it replaces the atlas beside it', async () => {
    await pick(editor, 'Sprite Sheet…');
    await resetSheet();
    await editor.type('Height', '32');
    await editor.type('Width', '9999');
    await sheetDialog().getByRole('alert').getByText('Width:').waitFor();
    await editor.type('Width', '24');
    await editor.startTyping('Height', '24');
    await editor.app.answerSaveDialog(at('sheet/puff.png'));
    await editor.click('Export…');
    await editor.page.getByText('This export also writes puff.json').waitFor();
    expect([readdirSync(at('sheet')), readFileSync(at('sheet/puff.json'), 'utf8')]).toEqual([['puff.json'], 'mine']);
    await editor.click('Replace');
    await editor.page.getByText('Exported puff.png: 3 frames of 24×24').waitFor();
    const { data, width } = PNG.sync.read(readFileSync(at('sheet/puff.png')));
    expectClose([...data.subarray(4 * (12 * width + 12)).subarray(0, 4)], [255, 255, 255, 128], 1);
  });

  it('plays a preview, and exports what the settings say by then', async () => {
    await pick(editor, 'Sprite Sheet…');
    await resetSheet();
    await editor.click('Preview');
    await sheetDialog().getByText('3 frames · 0.1 s · 48×48').waitFor();
    const middle = await sheetDialog()
      .locator('canvas')
      .evaluate((canvas: any) => [...canvas.getContext('2d').getImageData(12, 12, 1, 1).data]);
    expectClose(middle, [255, 255, 255, 128], 1);
    await editor.startTyping('Width', 'wide');
    await editor.click('Export…');
    await sheetDialog().getByRole('alert').getByText('wide').waitFor();
    await editor.startTyping('Width', '16');
    await editor.app.answerSaveDialog(at('narrow.png'));
    await editor.click('Export…');
    await editor.page.getByText('Exported narrow.png: 3 frames of 16×24').waitFor();
  });

  it('shows the progress of a bake, and writes nothing if it is cancelled', async () => {
    await editor.app.clickMenu('Sprite Sheet');
    await resetSheet();
    await editor.choose('Sampling', 'Frame Count');
    await editor.choose('View', 'Viewport');
    await editor.type('Frames', '1000');
    await editor.app.answerSaveDialog(at('long.png'));
    await editor.click('Export…');
    await expect
      .poll(() =>
        sheetDialog()
          .getByRole('progressbar')
          .evaluate((bar: any) => bar.value),
      )
      .toBeGreaterThan(0);
    await editor.click('Cancel');
    await sheetDialog().waitFor({ state: 'detached' });
    await editor.seek(0.02);
    expect([await editor.counts(), existsSync(at('long.png'))]).toEqual([[1], false]);
  });

  it('saves the bundle as an effect with its files, and leaves the bundle as it was', async () => {
    const saved = await editor.saveAs(at('saved.vfx'));
    expect(saved.systems[0].material.texture).toBe('white.png');
    expect(readFileSync(at('white.png'))).toEqual(whitePng);
    expect(readFileSync(at('source.vfxb'))).toEqual(Buffer.from(source));
  });

  it('will not write a sheet over a texture that the effect uses', async () => {
    await editor.saveAs(at('saved.vfx'));
    await pick(editor, 'Sprite Sheet…');
    await resetSheet();
    await editor.choose('Sampling', 'Frame Count');
    await editor.type('Frames', '2');
    await editor.app.answerSaveDialog(at('white.png'));
    await editor.click('Export…');
    await editor.page.getByText('the effect itself uses that file').waitFor();
    expect([readFileSync(at('white.png')), existsSync(at('white.json'))]).toEqual([whitePng, false]);
  });

  it('asks before it packs a file from outside the project, and then lists it', async () => {
    await editor.app.answerOpenDialog(at('download/prying.vfx'));
    await editor.app.clickMenu('Open');
    await expect.poll(() => editor.app.title()).toBe('prying.vfx – Kunai');
    await editor.app.answerSaveDialog(at('prying.vfxb'));
    await pick(editor, 'Bundle…');
    await editor.page.getByText(at('Pictures/private.png')).waitFor();
    await editor.click('Cancel');
    await editor.page.getByText('outside the project').waitFor({ state: 'detached' });
    expect(existsSync(at('prying.vfxb'))).toBe(false);
    await editor.app.answerSaveDialog(at('prying.vfxb'));
    await pick(editor, 'Bundle…');
    await editor.click('Include');
    await editor.page.getByText('It took private.png.').waitFor();
    expect(existsSync(at('prying.vfxb'))).toBe(true);
  });

  it('refuses a damaged bundle, and opens a dropped one', async () => {
    await editor.openPaused({});
    const title = await editor.app.title();
    await editor.app.answerOpenDialog(at('bad.vfxb'));
    await editor.app.clickMenu('Open');
    await editor.page.getByText('it is damaged or cut short').waitFor();
    expect(await editor.app.title()).toBe(title);
    await dropFile(editor.page.locator('kunai-top-bar'), at('source.vfxb'));
    await expect.poll(() => editor.app.title()).toBe('Puff – Kunai');
  });
});
