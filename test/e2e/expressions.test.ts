import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { playedText, splitDraft } from '../../modules/fields/expressions/drafts';
import { hasElectron } from '../support/environment';
import { ModulePanel } from './artist';
import { EditorPage } from './editor-page';

describe.skipIf(!hasElectron)('expressions in the inspector', () => {
  let editor: EditorPage;

  const system = async () => (await editor.effect()).systems[0];
  const pick = (name: string) =>
    editor.page.getByRole('treeitem', { name, exact: true }).click({ position: { x: 60, y: 12 } });
  const fault = () => editor.page.locator('kunai-code-box [role=alert]');

  beforeAll(async () => {
    editor = await EditorPage.launch();
  });
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('binds in two clicks, completes, shows a fault in place, keeps its text, and undoes as one step', async () => {
    await editor.openPaused({ name: 'A' }, { name: 'B' });
    const { keyboard } = editor.page;
    await editor.choose('Start Speed mode', 'New Parameter');
    expect((await editor.effect()).parameters).toMatchObject([{ name: 'startSpeed', default: 5 }]);
    await editor.choose('Start Size mode', '= startSpeed');
    expect((await system()).main.startSize).toEqual({ expression: 'startSpeed' });

    // The box takes the focus, and its letters and digits are no shortcuts.
    await editor.choose('Start Lifetime mode', 'Expression');
    await editor.page.locator('.cm-focused').waitFor();
    await keyboard.type('2 + starts');
    await editor.page.getByRole('option', { name: /^startSpeed/ }).waitFor();
    await editor.page.waitForTimeout(100); // CodeMirror takes no key for a list that has only just opened.
    await keyboard.press('Tab');
    await expect.poll(async () => (await system()).main.startLifetime).toEqual({ expression: '2 + startSpeed' });
    await keyboard.type(' * pwer');
    await expect.poll(() => fault().textContent()).toBe('Column 18: unknown name "pwer".');
    expect(await editor.page.locator('.cm-lintRange-error').textContent()).toBe('pwer');

    await pick('B');
    await expect.poll(() => fault().count()).toBe(0);
    await pick('A');
    await expect.poll(() => editor.box('Start Lifetime').textContent()).toBe('2 + startSpeed * pwer');
    const { expression } = (await system()).main.startLifetime;
    expect([await fault().count(), playedText(expression)]).toEqual([1, '2 + startSpeed']);

    await editor.type('Start Lifetime', 'lerp(1, 3, 0.5)');
    expect((await system()).main.startLifetime).toEqual({ expression: 'lerp(1, 3, 0.5)' });
    await editor.choose('Start Lifetime mode', 'Constant');
    expect((await system()).main.startLifetime).toBe(2);
    await editor.press('ControlOrMeta+z', 'ControlOrMeta+z');
    await expect.poll(() => editor.box('Start Lifetime').textContent()).toBe('2 + startSpeed * pwer');
  });

  it('saves a faulty text with the last valid one, and takes it up once its parameter is there', async () => {
    const file = await editor.openPaused({ name: 'A', script: { update: 'size = 2' } });
    await new ModulePanel(editor, 'Script').open();
    await editor.startTyping('Update', 'size = 3 * amount;');
    const { script } = (await editor.save(file)).systems[0];
    expect(splitDraft(script.update)).toEqual({ played: 'size = 2', draft: 'size = 3 * amount;' });

    await editor.reset();
    await editor.open(file);
    await new ModulePanel(editor, 'Script').open();
    await expect.poll(() => fault().textContent()).toBe('Column 12: unknown name "amount".');
    expect(await editor.box('Update').textContent()).toBe('size = 3 * amount;');
    await editor.page.getByRole('tab', { name: 'Parameters' }).click();
    await editor.page.locator('kunai-parameters-panel').getByRole('button', { name: 'Number' }).click();
    await editor.page.getByRole('tab', { name: 'Inspector' }).click();
    await expect.poll(async () => (await system()).script.update).toBe('size = 3 * amount;');
  });

  it('edits a script of several lines, with its own undo and a reference', async () => {
    await editor.openPaused({ name: 'A' });
    await new ModulePanel(editor, 'Script').open();
    await editor.startTyping('Update', 'velocity.y += dt;\n');
    await editor.click('Update reference');
    await editor.page.getByRole('button', { name: /^kill/ }).click();
    const update = async () => (await system()).script.update;
    await expect.poll(update).toBe('velocity.y += dt;\nif (position.y < 0) kill();');
    await editor.press('ControlOrMeta+z');
    await expect.poll(update).toBe('velocity.y += dt;\n');
  });
});
