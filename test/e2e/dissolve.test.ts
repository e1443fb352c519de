import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { folderWith } from '../support/effect-files';
import { hasElectron, projectFolder } from '../support/environment';
import { countDifferences, EditorPage } from './editor-page';

const header = { format: 'kunai-vfx', version: 1 };
const at = folderWith({
  'empty.vfx': JSON.stringify(header),
  'broken.vfx': JSON.stringify({ ...header, meshes: [{ model: 'broken.glb' }], systems: [{ emission: {} }] }),
  'broken.glb': 'not a model',
  'fx/keep': '',
});

describe.skipIf(!hasElectron)('mesh dissolve in the editor', () => {
  let editor: EditorPage;
  beforeAll(async () => {
    copyFileSync(join(projectFolder, 'assets/models/figure.glb'), at('hero.glb'));
    editor = await EditorPage.launch();
  });
  afterAll(() => editor.app.close());

  it('adds a model, burns it from a click, and saves it with its edge particles', async () => {
    const picture = async () => (await editor.pictures())[0];
    await editor.open(at('empty.vfx'));
    await editor.seek(0.25);
    await editor.app.answerOpenDialog(at('hero.glb'));
    await editor.click('Add model');
    await editor.control('Animation').getByText('Walk').waitFor({ state: 'attached' });
    const still = await picture();
    await editor.choose('Animation', 'Walk');
    const whole = await picture();
    expect(countDifferences(whole, still)).toBeGreaterThan(500);

    await editor.choose('Shape', 'Sphere');
    await editor.drawn();
    const view = editor.page.locator('.picture');
    const { width, height } = (await view.boundingBox())!;
    await view.click({ position: { x: width / 2, y: height * 0.4 } });
    expect(await editor.box('Hit Time').inputValue()).toBe('0.25');
    await editor.drag(editor.control('Amount slider'), -20, 0);
    expect(countDifferences(await picture(), whole)).toBeGreaterThan(500);
    await editor.app.clickMenu('Undo');
    await expect.poll(() => editor.box('Amount').inputValue()).toBe('0');
    expect(countDifferences(await picture(), whole)).toBe(0);

    await editor.type('Amount', '0.2');
    await editor.click('Add edge particles');
    await editor.page.getByRole('treeitem', { name: 'hero' }).click();
    await editor.type('Name', 'Ninja');
    await editor.seek(0.5);
    expect(await editor.counts()).toEqual([150]);
    const saved = await editor.saveAs(at('fx/burn.vfx'));
    const dissolve = { amount: 0.2, shape: 'sphere', centerMode: 'hit', hitTime: 0.25 };
    expect(saved.meshes).toMatchObject([{ name: 'Ninja', model: '../hero.glb', animation: 'Walk', dissolve }]);
    expect(saved.systems[0].shape).toEqual({ shapeType: 'dissolveEdge', dissolvingMesh: 'Ninja' });

    await editor.click('Delete mesh');
    expect(await editor.counts()).toEqual([0]);
  });

  it('opens an effect whose model is broken, and says why', async () => {
    await editor.open(at('broken.vfx'));
    await editor.page.getByText(/Model not loaded\. .*broken\.glb: it is damaged/).waitFor();
    await editor.seek(1);
    expect(await editor.counts()).toEqual([10]);
  });
});
