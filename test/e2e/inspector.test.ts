import { dirname, join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { countPixels, EditorPage, writeEffect, writeImage } from './editor-page';

const isGreen = (r: number, g: number, b: number) => g > r + 60 && g > b + 60;
const square = (name: string, texture: string) => ({
  name,
  transform: { position: [0, 1, 0] },
  main: { startSpeed: 0 },
  emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
  material: { texture },
});

describe.skipIf(!hasElectron)('the inspector and the list of systems', () => {
  let editor: EditorPage;

  const item = (name: string) => editor.page.getByRole('treeitem', { name, exact: true });
  const pick = (name: string, ...modifiers: any[]) => item(name).click({ modifiers, position: { x: 60, y: 12 } });
  const press = (key: string) => editor.page.keyboard.press(key);
  const outline = () =>
    editor.page
      .getByRole('treeitem')
      .evaluateAll((rows) => rows.map((row) => '>'.repeat(Number(row.ariaLevel) - 1) + row.ariaLabel).join(' '));
  const greenPixels = async () => countPixels((await editor.pictures())[0], isGreen);

  beforeAll(async () => {
    editor = await EditorPage.launch();
  });
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('edits several systems as one step, resets, and pastes a module', async () => {
    const path = await editor.openPaused(
      { name: 'A', main: { duration: 2, loop: false }, emission: { rateOverTime: 33 } },
      { name: 'B', main: { duration: 3 } },
      { name: 'C', main: { duration: 4 } },
    );
    const saved = async (module: string) => (await editor.save(path)).systems.map((system: any) => system[module]);
    await pick('C', 'Shift');
    await pick('B', 'ControlOrMeta');
    expect(await editor.box('Duration').inputValue()).toBe('');
    expect(await editor.control('Looping').evaluate((box: any) => box.indeterminate)).toBe(true);
    await editor.type('Duration', '7');
    expect((await saved('main')).map((main: any) => main.duration)).toEqual([7, 3, 7]);
    await press('ControlOrMeta+z');
    await editor.click('Reset Looping');
    expect(await saved('main')).toEqual([{ duration: 2 }, { duration: 3 }, { duration: 4 }]);
    expect(await editor.control('Reset Looping').count()).toBe(0);
    await editor.click('Reset Main module');
    expect(await saved('main')).toEqual([undefined, { duration: 3 }, undefined]);

    await pick('A');
    await editor.click('Copy Emission');
    await pick('B');
    await press('ControlOrMeta+v');
    expect(await saved('emission')).toEqual([{ rateOverTime: 33 }, { rateOverTime: 33 }, undefined]);
    await editor.app.app.evaluate(({ clipboard }) => clipboard.writeText('shopping list'));
    await press('ControlOrMeta+v');
    expect(await editor.page.getByRole('alert').innerText()).toContain('holds no Kunai systems or module');
  });

  it('reparents and reorders by dragging and by key', async () => {
    const path = await editor.openPaused(
      { name: 'A', transform: { position: [1, 0, 0] } },
      { name: 'B' },
      { name: 'C' },
    );
    await editor.drag(item('C'), 0, -48);
    expect(await outline()).toBe('A >C B');
    expect((await editor.save(path)).systems[0].children[0].transform).toEqual({ position: [-1, 0, 0] });
    await editor.drag(item('B'), 0, -57);
    expect(await outline()).toBe('B A >C');
    await press('Alt+ArrowDown');
    await press('Alt+ArrowRight');
    expect(await outline()).toBe('A >C >B');
  });

  it('pastes a system into another folder with its texture, and mutes and solos it', async () => {
    const source = join(temporaryFolder(), 'source.vfx');
    const texture = join(dirname(source), 'green.png');
    writeImage(texture, [0, 255, 0]);
    writeEffect(source, square('Green', 'green.png'));
    await editor.open(source);
    await pick('Green');
    await press('ControlOrMeta+c');
    const path = await editor.openPaused({ name: 'Empty' });
    await press('ControlOrMeta+v');
    await item('Green').waitFor();
    expect(resolve(dirname(path), (await editor.save(path)).systems[1].material.texture)).toBe(texture);
    await editor.open(path);
    await editor.seek(0.1);
    await expect.poll(greenPixels).toBeGreaterThan(50);

    await editor.click('Solo Empty');
    expect(await greenPixels()).toBe(0);
    await editor.click('Solo Empty');
    expect(await greenPixels()).toBeGreaterThan(50);
    await pick('Green');
    await press('m');
    expect(await greenPixels()).toBe(0);
  });

  it('zooms and pans a curve without changing it, and drags keys finely there', async () => {
    const curve = [0, 0.5, 1].map((time) => ({ time, value: 0.55 }));
    const path = await editor.openPaused({ main: { startSize: { curve } } });
    await editor.page.locator('kunai-curve-control kunai-popup').first().click();
    const key = editor.page.locator('circle.key').nth(1);
    await key.hover();
    await editor.page.mouse.wheel(0, -800);
    await editor.control('Fit the curve').waitFor();
    const { x } = (await key.boundingBox())!;
    await editor.drag(editor.control('Curve'), -40, 0);
    expect((await key.boundingBox())!.x).toBeCloseTo(x - 40, 0);
    expect(await editor.app.title()).not.toMatch(/^•/);
    // At four times the size, these 33 pixels of 330 are a fortieth of the life.
    await editor.drag(key, 33, 0);
    expect((await editor.save(path)).systems[0].main.startSize.curve[1].time).toBeCloseTo(0.525, 2);
    await editor.click('Fit the curve');
    expect((await key.boundingBox())!.x).toBeCloseTo(x + 8, -0.5);
    await press('Escape');
  });

  it('finds the tint, and picks a colour brighter than white', async () => {
    const path = await editor.openPaused({ material: { tint: [4, 2, 0, 1] } });
    await press('ControlOrMeta+f');
    await editor.page.keyboard.type('material tint');
    expect(await editor.box('Duration').count()).toBe(0);
    // The trails' material has one too.
    const intensity = editor.control('Tint intensity').first();
    expect(await intensity.inputValue()).toBe('4');
    await editor.page.getByRole('button', { name: 'Tint picker' }).first().click();
    expect(await editor.box('Hex').inputValue()).toBe('#ff8000');
    await editor.type('Hex', '#00ff33');
    await editor.type('Alpha', '0.5');
    await press('Escape');
    await intensity.fill('10');
    await press('Enter');
    expect((await editor.save(path)).systems[0].material.tint).toEqual([0, 10, 2, 0.5]);
  });
});
