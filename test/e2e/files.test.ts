import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { findElectron, rootFlags } from '../../main/server/browsers';
import { parseEffect } from '../../modules/format/read';
import { referencedFiles } from '../../modules/format/references';
import { dropFile } from '../support/drop-file';
import { folderWith } from '../support/effect-files';
import { distFolder, hasElectron, projectFolder, quietFlags, temporaryFolder } from '../support/environment';
import { countPixels, EditorPage, writeEffect, writeImage } from './editor-page';

const square = (texture: string) => ({
  main: { startSpeed: 0, startSize: 1, startLifetime: 100 },
  emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
  material: { texture },
});

describe.skipIf(!hasElectron)('files in the desktop app', () => {
  let at: ReturnType<typeof folderWith>;
  const profile = temporaryFolder();
  let editor: EditorPage;
  const title = () => editor.app.title();
  const pixels = async (test) => countPixels((await editor.pictures())[0], test);

  beforeAll(async () => void (editor = await EditorPage.launch({ profile })));
  beforeEach(async () => {
    at = folderWith();
    writeImage(at('paint.png'), [255, 0, 0]);
    writeImage(at('blue.png'), [0, 0, 255]);
    for (const name of ['first', 'second', 'dropped']) writeEffect(at(`${name}.vfx`), square('paint.png'));
    await editor.reset();
    await editor.open(at('first.vfx'));
    await editor.seek(0.1);
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('draws a texture again when another program saves it', async () => {
    expect(await pixels((r, g) => r > g + 80)).toBeGreaterThan(500);
    writeImage(at('paint.png'), [0, 255, 0]);
    await expect.poll(() => pixels((r, g) => g > r + 60)).toBeGreaterThan(500);
  });

  it('takes an image that is dropped on its field, and says where one belongs', async () => {
    await dropFile(editor.page.locator('kunai-top-bar'), at('blue.png'));
    await editor.page.getByText('blue.png: Drop an image on a texture field').waitFor();
    await dropFile(editor.page.locator('kunai-image-control').filter({ hasText: 'paint.png' }), at('blue.png'));
    await expect.poll(() => pixels((r, _g, b) => b > r + 80)).toBeGreaterThan(500);
  });

  it('gives the page no file that it only named', async () => {
    const attempt = editor.page.evaluate(
      (path) => (window as any).kunaiHost.call('takeDroppedAsset', new File([], path)),
      at('private.png'),
    );
    await expect(attempt).rejects.toThrow('it is not a file on disk');
  });

  it('asks before Save overwrites a change on disk, and reloads it', async () => {
    await editor.type('Duration', '3');
    await editor.app.forgetDialogs();
    writeEffect(at('first.vfx'), { ...square('paint.png'), name: 'Theirs' });
    await editor.app.clickMenu('Save');
    await expect
      .poll(editor.app.shownDialogs)
      .toMatchObject([{ options: { message: '“first.vfx” was changed by another program.' } }]);
    await editor.click('Reload');
    await expect.poll(title).toBe('first.vfx – Kunai');
    expect(await editor.box('Name').inputValue()).toBe('Theirs');
  });

  it('opens a dropped effect, the file of a second launch, and a recent one', async () => {
    await dropFile(editor.page.locator('kunai-top-bar'), at('dropped.vfx'));
    await expect.poll(title).toBe('dropped.vfx – Kunai');

    const words = [...rootFlags, ...quietFlags, `--user-data-dir=${profile}`, join(distFolder, 'main/electron.js')];
    const second = spawn(findElectron()!, [...words, 'second.vfx'], { cwd: at(), stdio: 'ignore' });
    onTestFinished(() => void second.kill('SIGKILL'));
    expect(await once(second, 'exit')).toEqual([0, null]);
    await expect.poll(title).toBe('second.vfx – Kunai');

    await editor.app.app.evaluate(({ Menu }, path) => {
      const items = Menu.getApplicationMenu()!.items.flatMap((menu) => menu.submenu!.items);
      const recent = items.find(({ label }) => label === 'Open Recent')!.submenu!.items;
      recent.find(({ label }) => label === path)!.click();
    }, at('first.vfx'));
    await expect.poll(title).toBe('first.vfx – Kunai');
  });

  it('cancels a long replay', async () => {
    await editor.openSystems({
      main: { startLifetime: 5, startSize: 0.001, maxParticles: 500_000, startDelay: 30 },
      emission: { rateOverTime: 100_000 },
      noise: { octaveCount: 4 },
    });
    await editor.seek(0);
    await editor.type('Time', '119');
    await editor.page.getByRole('button', { name: /^Cancel: Replaying/ }).click();
    await editor.drawn();
    expect(Number(await editor.box('Time').inputValue())).toBe(0);
    expect(await editor.page.getByRole('progressbar').count()).toBe(0);
  });

  it('offers the presets from New, opens one by keyboard, and saves it with its own textures', async () => {
    const folder = join(projectFolder, 'assets/presets');
    const read = (path: string) => parseEffect(readFileSync(path, 'utf8'), path);
    const preset = read(join(folder, 'hit-spark.vfx'));
    await editor.app.clickMenu('New');
    await editor.click('Browse presets…');
    const cards = editor.page.getByRole('dialog', { name: 'Presets' }).locator('.card');
    await expect.poll(() => cards.count()).toBe(readdirSync(folder).filter((name) => name.endsWith('.vfx')).length);
    await editor.page.keyboard.type(preset.name);
    await editor.page.keyboard.press('ArrowDown');
    await editor.page.keyboard.press('Enter');
    await expect.poll(title).toBe(`${preset.name} – Kunai`);

    const path = join(temporaryFolder(), 'mine.vfx');
    await editor.saveAs(path);
    const files = referencedFiles(read(path));
    expect(files.length).toBeGreaterThan(0);
    expect(files.filter((file) => file.includes('/') || !existsSync(resolve(dirname(path), file)))).toEqual([]);
  });

  it('moves between panels on F6', async () => {
    const focusedPanel = () =>
      editor.page.locator('kunai-editor').evaluate((layout) => layout.shadowRoot!.activeElement?.localName);
    await editor.box('Duration').click();
    await editor.page.keyboard.press('F6');
    expect(await focusedPanel()).toBe('kunai-top-bar');
    await editor.page.keyboard.press('F6');
    expect(await focusedPanel()).toBe('kunai-system-tree');
    for (let press = 0; press < 2; press++) await editor.page.keyboard.press('Shift+F6');
    expect(await focusedPanel()).toBe('kunai-inspector');
  });
});

it.skipIf(!hasElectron)('brings back unsaved work and the size of a panel after it is killed', async () => {
  const at = folderWith();
  const profile = temporaryFolder();
  writeImage(at('paint.png'), [255, 0, 0]);
  writeEffect(at('second.vfx'), square('paint.png'));
  let editor = await EditorPage.launch({ file: at('second.vfx'), profile });
  onTestFinished(() => editor.app.close());
  await editor.seek(0);
  const inspectorWidth = async () => (await editor.page.locator('kunai-inspector').boundingBox())!.width;
  const before = { width: await inspectorWidth(), text: readFileSync(at('second.vfx'), 'utf8') };
  await editor.drag(editor.control('Resize the inspector panel'), 20, 0);
  await editor.type('Duration', '7');
  const autosaves = () => readdirSync(join(profile, 'autosave')).filter((name) => name.endsWith('.json'));
  await expect
    .poll(() => readFileSync(join(profile, 'autosave', autosaves()[0]), 'utf8'))
    .toContain('\\"duration\\": 7');
  expect(editor.app.errors).toEqual([]);
  const child = editor.app.app.process();
  child.kill('SIGKILL');
  await once(child, 'exit');

  editor = await EditorPage.launch({ profile });
  await editor.click('Restore');
  await expect.poll(editor.app.title).toBe('• second.vfx – Kunai');
  expect(await editor.box('Duration').inputValue()).toBe('7');
  await expect.poll(inspectorWidth).toBe(before.width - 20);
  expect(readFileSync(at('second.vfx'), 'utf8')).toBe(before.text);

  await editor.page.getByRole('button', { name: 'Restore' }).waitFor({ state: 'detached' });
  await editor.app.answerMessageBox("Don't Save");
  await Promise.all([once(editor.app.app.process(), 'exit'), editor.app.requestClose()]);
  expect(autosaves()).toEqual([]);
});
