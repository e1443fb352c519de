import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { nest, textOf } from '../modules/nesting/library';
import { folderWith } from '../support/effect-files';
import { hasElectron } from '../support/environment';
import { EditorPage } from './editor-page';

const burst = (name: string, count: unknown, main: object = {}) => ({
  name,
  main: { loop: false, duration: 0.1, startSize: 0.05, startSpeed: 1, startLifetime: 1, ...main },
  emission: { rateOverTime: 0, bursts: [{ count }] },
  shape: {},
});
const hit = (extra = 0) =>
  textOf({
    name: 'Hit',
    parameters: [{ name: 'power', type: 'number', default: 10, min: 0, max: 100 }],
    variants: [{ name: 'big', values: { power: 50 } }],
    systems: [burst('Sparks', { expression: `power + ${extra}` })],
  });

describe.skipIf(!hasElectron)('nested effects, groups and the Loop switch in the editor', () => {
  let editor: EditorPage;
  const aliveAt = async (seconds: number) => (await editor.seek(seconds), (await editor.counts())[0]);
  const tree = () => editor.page.getByRole('tree', { name: 'Systems' });
  const row = (name: string) => tree().getByRole('treeitem', { name, exact: true });
  const rows = () =>
    tree()
      .getByRole('treeitem')
      .evaluateAll((items) => items.map((item) => '-'.repeat(Number(item.ariaLevel) - 1) + item.ariaLabel));
  const select = (name: string, options = {}) => row(name).click({ position: { x: 60, y: 12 }, ...options });
  const menuItem = (name: string) =>
    editor.page.locator('kunai-context-menu').getByRole('menuitem', { name, exact: true });

  async function open(systems: object[], files: Record<string, string> = {}) {
    const at = folderWith({ 'spell.vfx': textOf({ systems }), 'hit.vfx': hit(), ...files });
    await editor.open(at('spell.vfx'));
    await editor.click('Stop');
    return at;
  }

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors).toEqual([]));
  afterAll(() => editor.app.close());

  it('nests a file, overrides it, and follows its edits in another tab and on disk', async () => {
    const at = await open([burst('Own', 1)]);
    await editor.app.answerOpenDialog(at('hit.vfx'));
    await editor.click('Add effect');
    await editor.click('Choose a File…');
    await expect.poll(rows).toEqual(['Own', 'Hit']);
    expect(await aliveAt(0.5)).toBe(11);
    await editor.choose('Variant of the nested effect', 'big');
    await select('Hit');
    await editor.press('ControlOrMeta+d');
    await editor.type('Override power', '20');
    await editor.type('Start Delay', '0.6');
    expect([await aliveAt(0.5), await aliveAt(0.8)]).toEqual([51, 71]);
    await editor.choose('Override power mode', 'New Parameter');
    expect(await editor.save(at('spell.vfx'))).toMatchObject({
      parameters: [{ name: 'power', default: 20, max: 100 }],
      systems: [{}, { nested: { file: 'hit.vfx', variant: 'big' } }, { nested: { bindings: { power: 'power' } } }],
    });

    await editor.page.locator('kunai-container-inspector').getByRole('button', { name: 'Open' }).click();
    await expect.poll(rows).toEqual(['Sparks']);
    await select('Sparks');
    await editor.press('ControlOrMeta+d');
    await editor.save(at('hit.vfx'));
    await editor.page.getByRole('tab', { name: /spell/ }).click();
    await expect.poll(() => aliveAt(0.8)).toBe(141);
    writeFileSync(at('hit.vfx'), hit(1));
    await expect.poll(async () => (await editor.counts())[0]).toBe(73);
  });

  it('names a missing file, saves the reference as it was, and relinks it', async () => {
    const at = await open([burst('Own', 1), nest('Hit', 'gone.vfx', { values: { power: 7 } })]);
    await editor.page
      .getByRole('status')
      .filter({ hasText: /Hit: .*gone\.vfx/ })
      .waitFor();
    expect(await aliveAt(0.5)).toBe(1);
    await editor.type('Name', 'Mine');
    expect((await editor.save(at('spell.vfx'))).systems[1].nested).toEqual({ file: 'gone.vfx', values: { power: 7 } });
    renameSync(at('hit.vfx'), at('found.vfx'));
    await editor.app.answerOpenDialog(at('found.vfx'));
    await editor.click('Relink…');
    await expect.poll(async () => (await editor.counts())[0]).toBe(8);
  });

  it('adds a preset as a copy or by reference, and saving puts the nested one beside the effect', async () => {
    const at = await open([]);
    for (const way of ['As a copy', 'By reference']) {
      const before = (await editor.effect()).systems.length;
      await editor.click('Add effect');
      await editor.click(way);
      await editor.page
        .getByRole('dialog')
        .getByRole('button', { name: /^hit spark$/i })
        .click();
      await expect.poll(async () => (await editor.effect()).systems.length).toBe(before + 1);
    }
    const { systems } = await editor.save(at('spell.vfx'));
    expect(systems).toMatchObject([{ name: expect.any(String) }, { nested: { file: 'hit-spark.vfx' } }]);
    expect(systems[0].nested).toBeUndefined();
    expect(readFileSync(at('hit-spark.vfx'), 'utf8')).not.toContain('../');
    await editor.drawn();
    expect(await editor.page.locator('kunai-message-stack').getByRole('status').count()).toBe(0);
  });

  it('groups, folds and ungroups by keys, the menu and dragging', async () => {
    await open([burst('A', 1), burst('B', 2), burst('C', 4), nest('Hit', 'hit.vfx')]);
    await select('A');
    await editor.press('Shift+ArrowDown', 'ControlOrMeta+g');
    await expect.poll(rows).toEqual(['Group', '-A', '-B', 'C', 'Hit']);
    await editor.press('ArrowLeft', 'ArrowDown', 'ArrowDown', 'ArrowRight');
    await expect.poll(rows).toEqual(['Group', 'C', 'Hit', '-Hit/Sparks']);
    await editor.drag(row('C'), 0, -24);
    await expect.poll(rows).toEqual(['Group', '-A', '-B', '-C', 'Hit', '-Hit/Sparks']);
    await editor.drag(row('A'), 0, 4 * 24);
    await expect.poll(rows).toEqual(['Group', '-B', '-C', 'Hit', '-Hit/Sparks', 'A']);

    await select('B', { button: 'right' });
    await menuItem('Cut').click();
    await select('A', { button: 'right' });
    await menuItem('Paste').click();
    await expect.poll(rows).toEqual(['Group', '-C', 'Hit', '-Hit/Sparks', 'A', 'B']);
    await select('Group');
    await editor.press('Shift+F10');
    await expect.poll(() => menuItem('Rename').evaluate((item) => item.matches(':focus'))).toBe(true);
    await editor.press('Escape');
    await expect.poll(() => row('Group').evaluate((item) => item.matches(':focus'))).toBe(true);
    await editor.press('Shift+F10');
    await expect.poll(() => menuItem('Rename').evaluate((item) => item.matches(':focus'))).toBe(true);
    await editor.page.keyboard.type('ung');
    await editor.press('Enter');
    await expect.poll(rows).toEqual(['C', 'Hit', '-Hit/Sparks', 'A', 'B']);
    await editor.press('ControlOrMeta+z');
    await expect.poll(rows).toContain('Group');
    expect(await aliveAt(0.5)).toBe(17);
  });

  it('counts nested systems in the ship check, and leaves their fixes to their own file', async () => {
    const crowded = textOf({ systems: [burst('Many', 100, { maxParticles: 10 })] });
    await open([burst('Own', 1), nest('Crowd', 'crowd.vfx')], { 'crowd.vfx': crowded });
    await editor.page.getByRole('tab', { name: 'Ship check' }).click();
    const panel = editor.page.locator('kunai-check-panel');
    await panel.getByText('Max Particles is too low').waitFor({ timeout: 120_000 });
    expect(await panel.getByRole('button', { name: /Set Max Particles/ }).count()).toBe(0);
    await panel
      .getByRole('button', { name: /Crowd\/Many/ })
      .first()
      .click();
    await expect.poll(() => row('Crowd').getAttribute('aria-current')).toBe('true');
  });

  it('loops the whole effect with one switch, which is one step of undo', async () => {
    await open([burst('Own', 1, { startLifetime: 0.2 }), nest('Hit', 'hit.vfx')]);
    const loop = editor.page.getByRole('switch', { name: 'Loop the effect' });
    expect([await loop.isChecked(), await aliveAt(1.1)]).toEqual([false, 0]);
    await loop.click();
    expect([await loop.isChecked(), await aliveAt(0.9), await aliveAt(1.1)]).toEqual([true, 10, 11]);
    await editor.click('Undo');
    expect([await loop.isChecked(), await editor.app.title()]).toEqual([false, expect.not.stringMatching(/^•/)]);
  });
});
