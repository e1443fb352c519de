import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Group, MeshBasicMaterial } from 'three';
import { ParticleSystem as QuarksSystem } from 'three.quarks';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { babylonSystem } from '../support/babylon-particles';
import { launchBrowserEditor } from '../support/browser-editor';
import { dropFile } from '../support/drop-file';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { hasChromium, hasElectron } from '../support/environment';
import { EditorPage } from './editor-page';

const sparks = babylonSystem(new Scene(new NullEngine()), { name: 'Sparks', blendMode: 4 }).serialize();
const jet = new Group().add(new QuarksSystem({ material: new MeshBasicMaterial() }).emitter);
const at = folderWith({
  'sparks.json': JSON.stringify({ ...sparks, textureName: 'textures/flare.png' }),
  'textures/flare.png': whitePng,
  'start.vfx': effectText('Start', ''),
  'jet.json': JSON.stringify(jet.toJSON()),
  'laser.efk': 'SKFE and the rest of it',
  'laser.vfx': 'SKFE and the rest of it',
});

describe.skipIf(!hasElectron)('in the desktop app', () => {
  let editor: EditorPage;
  beforeAll(async () => void (editor = await EditorPage.launch({})));
  beforeEach(() => editor.reset());
  afterAll(() => editor.app.close());
  const drop = (name: string) => dropFile(editor.page.locator('kunai-top-bar'), at(name));

  async function expectImported(stem: string, note: string) {
    const report = editor.page.getByRole('dialog', { name: `from ${stem}.json` });
    await report.getByText(note).waitFor();
    await expect.poll(() => editor.app.title()).toBe(`${stem}.vfx – Kunai`);
    await report.getByRole('button', { name: 'Close' }).click();
  }

  it("imports Babylon's JSON by the menu, with its linked texture", async () => {
    await editor.app.answerOpenDialog(at('sparks.json'));
    await editor.app.answerSaveDialog(at('sparks.vfx'));
    await editor.app.clickMenu('Import');
    await expectImported('sparks', 'Multiply-add');
    expect(readFileSync(at('sparks-files/flare.png'))).toEqual(whitePng);
  });

  it('imports a dropped file of three.quarks', async () => {
    await editor.app.answerSaveDialog(at('jet.vfx'));
    await drop('jet.json');
    await expectImported('jet', 'Births are spread evenly');
  });

  it.each(['laser.efk', 'laser.vfx'])("says that a dropped %s is Effekseer's", async (name) => {
    await drop(name);
    await editor.page.getByText(`${name}: this is an exported Effekseer effect`).waitFor();
  });
});

it.skipIf(!hasChromium)('imports a dropped file in a browser, and says why its linked texture is missing', async () => {
  const editor = await launchBrowserEditor({ file: at('start.vfx') });
  onTestFinished(() => editor.close());
  const drop = (name: string) => dropFile(editor.page.locator('kunai-top-bar'), at(name));
  await drop('laser.vfx');
  await editor.page.getByText('laser.vfx: this is an exported Effekseer effect').waitFor();
  await drop('sparks.json');
  await editor.answerChooser(at('from-browser'));
  await editor.page.getByRole('dialog', { name: 'Imported 2 systems' }).getByText('a browser hides where').waitFor();
});
