import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Locator } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { stackEntries } from '../../modules/stack/stack';
import { hasElectron, projectFolder, temporaryFolder } from '../support/environment';
import { EditorPage } from './editor-page';

const keys = (...values: number[]) => values.map((value, i) => ({ time: i / (values.length - 1), value }));
const gradient = {
  colors: [0, 0.5, 1].map((time) => ({ time, color: [1, time, 0] })),
  alphas: [0, 1].map((time) => ({ time, alpha: 1 })),
};
const sparks = {
  name: 'Sparks',
  main: { duration: 2, maxParticles: 10, startSize: { curve: keys(1, 2, 1) }, startColor: { gradient } },
  emission: { bursts: [{ time: 1 }] },
  shape: {},
  renderer: { renderMode: 'none' },
};
const box = { name: 'Box', dissolve: { shape: 'sphere', centerMode: 'hit' } };
const undo = 'ControlOrMeta+z';

describe.skipIf(!hasElectron)('mouse and keyboard', () => {
  let editor: EditorPage;
  const find = (selector: string) => editor.page.locator(selector).first();
  const button = (name: string) => find(`button[aria-label=${JSON.stringify(name)}]`);
  const input = (label: string) => editor.page.locator(`input[aria-label=${JSON.stringify(label)}]`).last();
  const label = (name: string) => find(`kunai-field-row[label=${JSON.stringify(name)}] .label`);
  const row = (name: string) => find(`[role=treeitem][aria-label=${JSON.stringify(name)}]`);
  const names = () => editor.page.locator('[role=treeitem]').evaluateAll((rows) => rows.map((row) => row.ariaLabel));
  const main = async () => (await editor.effect()).systems[0].main;
  const isPlaying = async () => (await button('Pause').count()) > 0;

  async function open(
    systems: object[] = [sparks, { ...sparks, name: 'Other' }],
    meshes: object[] = [],
    cues: object[] = [],
  ) {
    const path = join(temporaryFolder(), 'effect.vfx');
    writeFileSync(path, JSON.stringify({ format: 'kunai-vfx', version: 1, systems, meshes, cues }));
    await editor.open(path);
    await editor.tap(button('Stop'));
    return path;
  }
  async function type(name: string, text: string) {
    await editor.tap(input(name));
    await editor.press('ControlOrMeta+a');
    await editor.page.keyboard.type(text);
  }
  async function hold(target: Locator, dx = 12, dy = -8) {
    const [x, y] = await editor.middleOf(target);
    await editor.page.mouse.move(x, y);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x + dx, y + dy);
    return [x + dx, y + dy];
  }

  beforeAll(async () => {
    editor = await EditorPage.launch();
  });
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  describe('typing, and then a drag', () => {
    const [gradientPopup, curvePopup] = ['Start Color gradient', 'Start Size curve'];
    const hex = { open: [gradientPopup], box: 'Hex', text: '#336699' };
    const alpha = { open: [gradientPopup, 'Alpha stop 1'], box: 'Stop alpha', text: '0.25' };
    const key = { open: [curvePopup], box: 'Key value', text: '1.5' };
    const speed = { box: 'Start Speed', text: '70' };
    const grip = (name: string) => `[aria-label="${name}"]`;
    /** By the file that starts the drag. `from` matches what the drag leaves, where it goes on from the typed value. */
    const controls: Record<
      string,
      { at: string; open?: string[]; box: string; text: string; from?: RegExp; edits?: false }[]
    > = {
      'gradient-editor': [
        { ...hex, at: '.track.alphas' },
        { ...hex, at: grip('Color stop 2') },
        { ...alpha, at: '.track.alphas' },
        { ...alpha, at: grip('Alpha stop 1') },
      ],
      'drag-area': [
        { ...hex, at: '.area.hue', from: /^#(33..99|3399..|..3399)$/ },
        { open: [gradientPopup], box: 'Stop time', text: '0.1', at: '.area.shades' },
        { open: [gradientPopup, 'Alpha stop 1'], box: 'Stop time', text: '0.1', at: '.area.alpha' },
      ],
      'number-box': [
        { ...alpha, at: '[label="Stop alpha"] .handle', from: /^0\.31$/ },
        { ...key, at: '[label="Key time"] .handle' },
      ],
      'curve-graph': [
        { ...key, at: grip('Key 2') },
        { ...key, at: 'circle.handle.out' },
        { ...key, at: '.surface text', edits: false },
      ],
      'field-row': [
        { ...speed, at: '[label="Start Speed"] .label', from: /^78\.4$/ },
        { box: 'Bursts 1 Count', text: '7', at: '[label="Bursts 1 Time"] .label' },
      ],
      'gizmo-overlay': [{ box: 'Radius', text: '0.5', at: `${grip('System move Y')} .tip` }],
      'track-lane': [
        { box: 'Start Delay', text: '0.2', at: grip('Sparks duration') },
        { box: 'Duration', text: '3', at: grip('Sparks burst 1') },
      ],
      'marker-lane': [{ ...speed, at: grip('Cue pop') }],
      'loop-strip': [{ ...speed, at: 'kunai-loop-strip', edits: false }],
      'scrub-bar': [{ ...speed, at: grip('Playhead'), edits: false }],
      viewport: [{ ...speed, at: '.picture', edits: false }],
      'system-tree': [{ ...speed, at: `${grip('Sparks')} .icon`, edits: false }],
      'panel-splitter': [{ ...speed, at: grip('Resize the systems panel'), edits: false }],
      'share-slider': [{ open: ['Box'], box: 'Hit Time', text: '0.5', at: grip('Amount slider') }],
      'wipe-handle': [{ ...speed, open: ['Side by side', 'Wipe'], at: grip('Wipe position'), edits: false }],
    };

    it('is tried on every file that starts one', () => {
      const folder = join(projectFolder, 'renderer');
      const dragging = (readdirSync(folder, { recursive: true }) as string[])
        .filter(
          (file) => file.endsWith('.ts') && /@pointerdown=\$\{(?!keep)/.test(readFileSync(join(folder, file), 'utf8')),
        )
        .map((file) => basename(file, '.ts'));
      expect(Object.keys(controls)).toEqual(expect.arrayContaining(dragging));
    });

    it('commits the text first, as its own step of undo', async () => {
      await open(undefined, [box], [{ name: 'pop', time: 1 }]);
      const before = await editor.effect();
      for (const [file, cases] of Object.entries(controls)) {
        for (const { at, open = [], box, text, from, edits = true } of cases) {
          const where = `${file}: ${box}, then ${at}`;
          await editor.tap(row('Sparks'));
          for (const name of open)
            await editor.tap(editor.page.locator(`button:text-is("${name}"), ${grip(name)}`).first());
          await type(box, `${text}\n`);
          const typed = await editor.effect();
          expect(typed, where).not.toEqual(before);
          await editor.press(undo);

          await type(box, text);
          await hold(find(at));
          await editor.page.mouse.up();
          if (from) expect(await input(box).inputValue(), where).toMatch(from);
          if (edits) {
            // The drag changed something else, and none of what the typing had changed.
            const [typing, dragging] = [changes(before, typed), changes(typed, await editor.effect())];
            expect(dragging, where).not.toEqual([]);
            if (!from)
              expect(
                dragging.filter((path) => typing.includes(path)),
                where,
              ).toEqual([]);
            await editor.press(undo);
          }
          expect(await editor.effect(), where).toEqual(typed);
          await editor.press(undo, 'Escape');
          expect(await editor.effect(), where).toEqual(before);
        }
      }
    });

    it('still says why the text was refused', async () => {
      await open();
      await type('Start Speed', 'fast');
      await hold(label('Duration'));
      await editor.page.mouse.up();
      expect(await editor.page.getByRole('alert').innerText()).toContain('“fast” is not a number');
      expect(await main()).toMatchObject({ startSpeed: 5, duration: 2.24 });
      await editor.tap(button('Dismiss'));
    });
  });

  it('commits typing before a command, a change of selection, a menu and an arrow key', async () => {
    const path = await open();
    await type('Duration', '3');
    expect((await editor.save(path)).systems[0].main.duration).toBe(3);
    await type('Duration', '4');
    await editor.tap(row('Other'));
    expect((await editor.effect()).systems.map(({ main }) => main.duration)).toEqual([4, 2]);
    await editor.tap(row('Sparks'));
    await type('Start Speed', '9');
    await editor.choose('Start Speed mode', 'Two Constants');
    expect((await main()).startSpeed).toEqual({ min: 9, max: 9 });
    await type('Duration', '6');
    await editor.tap(button('Undo'));
    expect(await main()).toMatchObject({ duration: 4, startSpeed: { min: 9, max: 9 } });

    // The typed time takes the stop past another.
    await editor.tap(button('Start Color gradient'));
    await type('Stop time', '0.7');
    await editor.press('ArrowUp', 'Escape');
    expect((await main()).startColor.gradient.colors.map(({ time }) => time)).toEqual([0.5, 0.71, 1]);
  });

  it('takes a shortcut after any menu, and edits nothing', async () => {
    const modules = Object.fromEntries(stackEntries.map(([name]) => [name, {}]));
    const lists = { collision: { colliders: [{}] }, subEmitters: { subEmitters: [{}] } };
    await open([{ ...modules, ...sparks, ...lists, active: false, renderer: {} }], [box]);
    const before = await editor.effect();
    const showsGizmos = () => button('Show gizmos').getAttribute('aria-pressed');
    let walked = 0;
    const pressShortcut = async (name: string | null, letters: string[]) => {
      await editor.press(...letters, 'g');
      expect(await showsGizmos(), name!).toBe('false');
      await editor.press('g');
      walked++;
    };
    const walkMenus = async (within: Locator) => {
      for (const menu of await within.locator('select').all()) {
        const others = await menu.locator('option:not(:checked)').allTextContents();
        await editor.tap(menu);
        await editor.tap(menu.locator('option:checked'));
        // A letter that starts another option, and is no shortcut that takes time.
        const letter = others.map((text) => text[0].toLowerCase()).find((first) => !'refg'.includes(first));
        await pressShortcut(await menu.getAttribute('aria-label'), letter ? [letter] : []);
      }
    };
    for (const name of ['Box', 'Sparks']) {
      await editor.tap(row(name));
      await walkMenus(find(name === 'Box' ? 'kunai-inspector' : 'kunai-editor'));
    }
    for (const opener of await editor.page.locator('button[popovertarget], button[aria-haspopup]').all()) {
      await editor.tap(opener);
      await walkMenus(editor.page.locator('[role=dialog]:popover-open'));
      await editor.press('Escape');
      await pressShortcut(await opener.getAttribute('aria-label'), []);
    }
    expect(walked).toBeGreaterThan(80);
    expect(await editor.effect()).toEqual(before);
    expect(await button('Undo').isDisabled()).toBe(true);
  });

  it('restarts with R and plays with Space after a shape is chosen', async () => {
    await open();
    await editor.choose('Shape', 'Sphere');
    await editor.press('Space');
    expect(await isPlaying()).toBe(true);
    await editor.tap(button('Stop'));
    await editor.choose('Shape', 'Hemisphere');
    await editor.press('r');
    expect(await isPlaying()).toBe(true);
    expect((await editor.effect()).systems[0].shape.shapeType).toBe('hemisphere');
  });

  describe('a drag', () => {
    const endings: Record<string, () => Promise<unknown>> = {
      'its button is let go while another is down': async () => {
        await editor.page.mouse.down({ button: 'right' });
        await editor.page.mouse.up();
      },
      'the pointer is taken from it': () => label('Duration').evaluate((held) => held.releasePointerCapture(1)),
      'the window loses the focus': () => editor.page.evaluate(() => dispatchEvent(new Event('blur'))),
      'its control goes': () => label('Duration').evaluate((held) => held.remove()),
      'a command is run': () => editor.save(path),
    };
    let path: string;

    it.each(Object.keys(endings))('ends when %s', async (ending) => {
      path = await open();
      const [x, y] = await hold(label('Duration'));
      await endings[ending]();
      await editor.page.mouse.move(x + 30, y);
      expect((await main()).duration).toBe(2.24);
      await editor.page.mouse.up();
      await editor.page.mouse.up({ button: 'right' });
      await editor.press(undo);
      expect((await main()).duration).toBe(2);
    });

    it('is taken back by Escape, and keeps other keys from the list', async () => {
      await open();
      await editor.tap(row('Sparks'));
      await hold(row('Sparks'), 0, 24);
      await editor.press('Delete', 'Escape');
      await editor.page.mouse.up();
      await editor.tap(button('Start Color gradient'));
      await hold(find('.track.alphas'));
      await editor.press('Escape');
      await editor.page.mouse.up();
      expect(await find('.track.alphas').locator('.stop').count()).toBe(2);
      expect(await button('Undo').isDisabled()).toBe(true);
      await editor.press('Escape');
    });

    it('does not start from the right button on a slider', async () => {
      await open([], [box]);
      await type('Hit Time', '2\n');
      await editor.page.mouse.move(...(await editor.middleOf(input('Amount slider'))));
      await editor.page.mouse.down({ button: 'right' });
      await editor.page.mouse.move(10, 300);
      await editor.page.mouse.up({ button: 'right' });
      await type('Amount', '0.5\n');
      await editor.press(undo);
      expect((await editor.effect()).meshes[0].dissolve).toMatchObject({ amount: 0, hitTime: 2 });
    });
  });

  it('selects a mesh with one click, and moves its hit only with the next', async () => {
    await open([{ name: 'Sparks', active: false }], [{ ...box, dissolve: { shape: 'sphere' } }]);
    const before = await editor.effect();
    await editor.drawn();
    await editor.press('f');
    await editor.drawn();
    await editor.tap(row('Sparks'));
    await editor.press('g');
    await editor.drawn();
    await editor.tap(find('.picture'));
    expect(await row('Box').getAttribute('aria-selected')).toBe('true');
    expect(await editor.effect()).toEqual(before);
    await editor.tap(find('.picture'));
    expect((await editor.effect()).meshes[0].dissolve.centerMode).toBe('hit');
  });

  it('undoes the text of a search box, and never the effect or another box', async () => {
    await open();
    await type('Duration', '3\n');
    await type('Search fields', 'dur');
    await editor.press(undo);
    expect(await input('Search fields').inputValue()).toBe('');
    await editor.press(undo, 'ControlOrMeta+Shift+z');
    expect(await input('Search fields').inputValue()).toBe('dur');
    await editor.app.clickMenu('Undo');
    await expect.poll(() => input('Search fields').inputValue()).toBe('');

    await editor.app.clickMenu('New from Preset');
    await type('Search presets', 'fire');
    await editor.app.clickMenu('Undo');
    await expect.poll(() => input('Search presets').inputValue()).toBe('');
    await editor.press('ArrowDown', undo, 'Escape');
    await input('Search presets').waitFor({ state: 'detached' });
    expect([(await main()).duration, await input('Duration').inputValue()]).toEqual([3, '3']);
  });

  it('keeps keys in a dialog, gives Escape to its box or menu first, and then returns the focus', async () => {
    await open();
    await editor.tap(row('Other'));
    await editor.app.clickMenu('Sprite Sheet');
    const dialog = editor.page.getByRole('dialog', { name: 'Export Sprite Sheet' });
    await type('Width', '99');
    await editor.press('Escape', 'Space', 'ControlOrMeta+d');
    await editor.tap(dialog.getByRole('combobox', { name: 'Layout' }));
    await editor.press('Escape');
    await editor.tap(row('Sparks'));
    expect([await input('Width').inputValue(), await isPlaying()]).toEqual(['256', false]);
    await editor.press('Escape', 'Delete');
    expect([await dialog.count(), await names()]).toEqual([0, ['Sparks']]);
  });

  it('tabs from a changed field to the next, and resets by Alt+R', async () => {
    await open();
    await type('Duration', '3');
    await editor.press('Tab', 'Space');
    expect(await main()).toMatchObject({ duration: 3, loop: false });
    await editor.press('Shift+Tab', 'Alt+r');
    expect(await main()).toMatchObject({ duration: 5, loop: false });
  });

  it('picks, moves, adds and deletes curve keys and gradient stops by keyboard', async () => {
    await open();
    await editor.tap(button('Start Size curve'));
    await editor.press('Tab', 'Tab', 'Tab', 'Shift+ArrowRight', 'ArrowUp', 'Insert', 'ArrowLeft');
    const curve = async () => (await main()).startSize.curve.map(({ time, value }) => [time, value]);
    expect(await curve()).toEqual([
      [0, 1],
      [0.6, 2.01],
      [0.79, 1.505],
      [1, 1],
    ]);
    await editor.press('Tab', 'Delete', 'ArrowDown', 'Escape');
    expect(await curve()).toEqual([
      [0, 1],
      [0.6, 2.01],
      [0.79, 1.495],
    ]);

    await editor.tap(button('Start Color gradient'));
    await editor.press('Tab', 'Tab', 'Shift+ArrowDown', 'Insert', 'ArrowRight', 'Tab', 'Tab');
    await editor.press(...Array(6).fill('Shift+ArrowRight'), 'Tab', 'Delete', 'ArrowLeft', 'Escape');
    expect((await main()).startColor.gradient).toMatchObject({
      alphas: [
        { time: 0, alpha: 0.9 },
        { time: 0.51, alpha: 0.95 },
        { time: 1, alpha: 1 },
      ],
      colors: [{ time: 0.5 }, { time: 0.59, color: [1, 0, 0] }],
    });
  });

  it('gives the focus to the row that a command selects', async () => {
    await open([sparks]);
    await editor.tap(button('Add system'));
    await editor.press('F2');
    await editor.page.keyboard.type('Smoke\n');
    for (const command of ['Add system', 'Add child', 'Duplicate', 'Add box']) {
      await editor.tap(row('Smoke'));
      await editor.tap(button(command));
      expect(await names(), command).toHaveLength(3);
      await editor.press('Delete');
      expect(await names(), command).toEqual(['Sparks', 'Smoke']);
    }
    await editor.tap(button('Undo'));
    await editor.press('F2');
    await editor.page.keyboard.type('Crate\n');
    expect(await names()).toEqual(['Sparks', 'Smoke', 'Crate']);
    await editor.tap(button('Select Smoke'));
    await editor.press('Delete');
    expect(await names()).toEqual(['Sparks', 'Crate']);
  });

  it('finds a field that does not apply, and says what it needs', async () => {
    await open();
    await type('Search fields', 'donut radius');
    expect(await find('kunai-foldout kunai-field-group p').innerText()).toBe('Needs Shape: Donut');
    await editor.choose('Shape', 'Donut');
    await type('Donut Radius', '0.4\n');
    expect(await editor.page.locator('kunai-foldout kunai-field-group p').count()).toBe(0);
    expect((await editor.effect()).systems[0].shape.donutRadius).toBe(0.4);
    await editor.tap(button('Clear the search'));
  });
});

/** The paths of the values in which two effects differ. */
function changes(a: any, b: any, path = ''): string[] {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b ? [] : [path];
  return Object.keys({ ...a, ...b }).flatMap((key) => changes(a[key], b[key], `${path}/${key}`));
}
