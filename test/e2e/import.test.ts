import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { dropFile } from '../support/drop-file';
import { folderWith, whitePng } from '../support/effect-files';
import { hasElectron } from '../support/environment';
import { packageOf } from '../support/unity-package';
import { asset, builtin, external, gameObject, header, material } from '../support/unity-project';
import { EditorPage } from './editor-page';

describe.skipIf(!hasElectron)('importing in the desktop app', () => {
  const packed = (...names: string[]) => {
    const prefab = header + gameObject(10, 'Glow', { system: [], renderer: [`m_Materials: [${external(1)}]`] });
    return packageOf({
      ...asset('Assets/glow.mat', 1, material(builtin(200), { texture: external(2) })),
      ...asset('Assets/glow.png', 2, whitePng),
      ...Object.assign({}, ...names.map((name, i) => asset(`Assets/${name}.prefab`, 3 + i, prefab))),
    });
  };
  const at = folderWith({
    'one.unitypackage': packed('Fire'),
    'kit.unitypackage': packed('Fire', 'Ice', 'Mud'),
    'Assets/sparks.prefab':
      header +
      gameObject(10, '<b>Sparks</b>', { system: ['playOnAwake: 0'], renderer: [`m_Materials: [${external(1)}]`] }),
    'Assets/crate.prefab': header + gameObject(10, 'Crate', {}),
    ...asset('Assets/glow.mat', 1, material(builtin(200), { texture: external(2) })),
    ...asset('Assets/glow.png', 2, whitePng),
    'ProjectSettings/ProjectSettings.asset': 'PlayerSettings:\n  m_ActiveColorSpace: 1\n',
    'second-files/glow.png': 'mine',
  });
  let editor: EditorPage;
  beforeAll(async () => void (editor = await EditorPage.launch({})));
  beforeEach(() => editor.reset());
  afterAll(() => editor.app.close());

  async function expectImported(name: string) {
    const report = editor.page.getByRole('dialog', { name: 'Imported 1 system from sparks.prefab' });
    await report.getByText('Play On Awake').waitFor();
    expect(await report.getByRole('term').textContent()).toBe('<b>Sparks</b>');
    await expect.poll(() => editor.app.title()).toBe(`${name} – Kunai`);
    await report.getByRole('button', { name: 'Close' }).click();
  }

  it('imports by the menu, and shows the report', async () => {
    await editor.app.answerOpenDialog(at('Assets/sparks.prefab'));
    await editor.app.answerSaveDialog(at('first.vfx'));
    await editor.app.clickMenu('Import');
    await expectImported('first.vfx');
    expect(readFileSync(at('first-files/glow.png'))).toEqual(whitePng);
  });

  it('imports by drop, and overwrites no texture', async () => {
    await editor.app.answerSaveDialog(at('second.vfx'));
    await dropFile(editor.page.locator('kunai-top-bar'), at('Assets/sparks.prefab'));
    await expectImported('second.vfx');
    expect(readFileSync(at('second.vfx'), 'utf8')).toContain('second-files-2/glow.png');
    expect(readFileSync(at('second-files/glow.png'), 'utf8')).toBe('mine');
  });

  it('asks nothing of a package with one effect, and saves one that is picked as it would a prefab', async () => {
    const { page, app } = editor;
    for (const name of ['one', 'kit']) {
      await app.answerSaveDialog(at(`${name}.vfx`));
      await dropFile(page.locator('kunai-top-bar'), at(`${name}.unitypackage`));
      if (name === 'kit') {
        await page.getByRole('checkbox', { name: 'All', exact: true }).uncheck();
        await page.getByRole('checkbox', { name: 'Ice' }).check();
        await page.getByRole('button', { name: 'Import 1 Effect…' }).click();
      }
      await page.getByRole('dialog', { name: 'Imported 1 system' }).getByRole('button', { name: 'Close' }).click();
      expect(JSON.parse(readFileSync(at(`${name}.vfx`), 'utf8')).name).toBe(name === 'kit' ? 'Ice' : 'Fire');
    }
  });

  it('puts the effects that are picked in a folder of their own, with their texture once', async () => {
    const { page, app } = editor;
    await dropFile(page.locator('kunai-top-bar'), at('kit.unitypackage'));
    await page.getByRole('checkbox', { name: 'Ice' }).uncheck();
    await app.answerOpenDialog(at());
    await page.getByRole('button', { name: 'Import 2 Effects…' }).click();
    await page.getByRole('dialog', { name: 'Imported 2 effects' }).getByRole('button', { name: 'Close' }).click();
    expect([readdirSync(at('kit')), readdirSync(at('kit/kit-files'))]).toEqual([
      ['Fire.vfx', 'Mud.vfx', 'kit-files'],
      ['glow.png'],
    ]);
    await expect.poll(() => app.title()).toMatch(/^Fire.vfx/);
    await page.locator('kunai-project-browser').getByText('Mud').waitFor();
  });

  it('refuses a prefab with no particles', async () => {
    await editor.openPaused({});
    await dropFile(editor.page.locator('kunai-top-bar'), at('Assets/crate.prefab'));
    await editor.page.getByText('it has no particle system').waitFor();
    expect(await editor.app.title()).toBe('effect.vfx – Kunai');
  });
});
