import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { countDifferences, countPixels, EditorPage, writeEffect, writeImage } from './editor-page';

const german = { args: ['--lang=de'], env: { LANGUAGE: 'de', LC_ALL: 'de_DE.UTF-8' } };
const isGreen = (r: number, g: number, b: number) => g > r + 60 && g > b + 60;

/** One still square that is there from the start. */
const square = (texture: string) => ({
  transform: { position: [0, 1, 0] },
  main: { startSpeed: 0 },
  emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
  material: { texture },
});

describe.skipIf(!hasElectron)('the editor, in German', () => {
  let editor: EditorPage;

  const valueOf = (label: string) => editor.box(label).inputValue();
  const alert = () => editor.page.getByRole('alert').innerText();

  beforeAll(async () => {
    editor = await EditorPage.launch(german);
  });
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  describe('numbers', () => {
    it('saves the same bytes for 0,2 and 0.2, also while the box is still being typed in', async () => {
      expect(await editor.page.evaluate(() => (0.2).toLocaleString())).toBe('0,2');
      const files = [];
      for (const typed of ['0,2', '0.2']) {
        const path = await editor.openPaused({});
        await editor.startTyping('Start Size', typed);
        await expect.poll(editor.app.title).toMatch(/^•/);
        expect((await editor.save(path)).systems[0].main.startSize).toBe(0.2);
        files.push(readFileSync(path, 'utf8'));
      }
      expect(files[0]).toBe(files[1]);
    });

    it('says why a value is refused and keeps the old one', async () => {
      await editor.openPaused({});
      for (const [typed, cause] of [
        ['1,500', 'Duration: “1,500” could mean 1500 or 1.5. Type one of those.'],
        ['-1', 'Duration: must be at least 0.01, found -1.'],
      ]) {
        await editor.type('Duration', typed);
        expect([await alert(), await valueOf('Duration')]).toEqual([cause, '5']);
      }
      await expect.poll(editor.app.title).toBe('effect.vfx – Kunai');
    });

    it('undoes a drag of 200 events at once, and then leaves the file alone', async () => {
      const path = await editor.openPaused({});
      const bytes = readFileSync(path);
      await editor.drag(editor.page.getByText('Start Speed'), 200, 0, 200);
      expect(await valueOf('Start Speed')).toBe('15');
      await editor.app.clickMenu('Undo');
      await expect.poll(() => valueOf('Start Speed')).toBe('5');
      expect(await editor.control('Undo').isDisabled()).toBe(true);
      await editor.save(path);
      await editor.saveAs(join(dirname(path), 'after.vfx'));
      expect(readFileSync(path)).toEqual(bytes);
    });

    it('undoes typing before it undoes the document', async () => {
      await editor.openPaused({});
      await editor.type('Duration', '3');
      await editor.startTyping('Start Speed', '77');
      await editor.app.clickMenu('Undo');
      await expect.poll(() => valueOf('Start Speed')).toBe('5');
      expect(await valueOf('Duration')).toBe('3');
      await editor.page.keyboard.press('ControlOrMeta+z');
      expect(await valueOf('Duration')).toBe('5');
    });
  });

  describe('the inspector', () => {
    it('shows only the fields that apply, and keeps the settings of a module that is off', async () => {
      const path = await editor.openPaused({ shape: { angle: 10 } });
      expect(await valueOf('Angle')).toBe('10');
      await editor.choose('Shape', 'Box');
      expect(await editor.box('Angle').count()).toBe(0);
      await editor.control('Enable Shape').click();
      expect((await editor.save(path)).systems[0].shape).toEqual({ enabled: false, shapeType: 'box', angle: 10 });
    });

    it('adds, edits and removes bursts', async () => {
      const path = await editor.openPaused({ emission: { bursts: [{ time: 1 }] } });
      await editor.click('Add to Bursts');
      await editor.choose('Bursts 2 Count mode', 'Two Constants');
      await editor.type('Bursts 2 Count min', '8');
      await editor.click('Remove Bursts 1');
      expect((await editor.save(path)).systems[0].emission.bursts).toEqual([{ count: { min: 8, max: 30 } }]);
    });

    it('edits a curve by preset, by key and by tangent', async () => {
      const path = await editor.openPaused({ main: { startSize: 2 } });
      await editor.choose('Start Size mode', 'Curve');
      await editor.click('Start Size curve');
      await editor.click('Fall');
      await editor.control('Curve').dblclick();
      await editor.drag(editor.page.locator('circle.key.picked'), -66, -39);
      await editor.drag(editor.page.locator('circle.handle.out'), 0, -60);
      await editor.page.locator('circle.key').last().click();
      await editor.page.keyboard.press('Delete');

      const [first, added, ...rest] = (await editor.save(path)).systems[0].main.startSize.curve;
      expect([first, rest]).toEqual([{ time: 0, value: 2 }, []]);
      expect(added.time).toBeCloseTo(0.26, 1);
      expect(added.value).toBeCloseTo(1.54, 1);
      expect(added.outSlope).toBeGreaterThan(0);
      expect(added.inSlope).toBe(added.outSlope);
    });

    it('changes one key of two curves and nothing else in them', async () => {
      const minCurve = [{ time: 0, value: 0.123456789, outSlope: 'Infinity', inWeight: 0.2 }];
      const maxCurve = [
        { time: 0, value: 1, outSlope: 3, outWeight: 0.6 },
        { time: 2, value: 4 },
      ];
      const startSize = { minCurve, maxCurve, multiplier: 0.5, postWrapMode: 'pingPong' };
      const path = await editor.openPaused({ main: { startSize } });
      await editor.click('Start Size curve');
      await editor.type('Key value', '2');
      maxCurve[0].value = 2;
      expect((await editor.save(path)).systems[0].main.startSize).toEqual(startSize);
    });

    it('edits the stops and the blend of a gradient', async () => {
      const path = await editor.openPaused({ main: { startColor: [1, 0, 0, 1] } });
      await editor.choose('Start Color mode', 'Gradient');
      await editor.click('Start Color gradient');
      await editor.page.locator('.track.colors').click();
      await editor.page.locator('.area.hue').click();
      await editor.drag(editor.control('Color stop 2'), -82, 0);
      await editor.click('Alpha stop 2');
      await editor.type('Stop alpha', '0,25');
      await editor.click('Alpha stop 1');
      await editor.page.keyboard.press('Delete');
      await editor.choose('Blend mode', 'Fixed');

      const near = (value: number) => expect.closeTo(value, 1);
      expect((await editor.save(path)).systems[0].main.startColor.gradient).toEqual({
        mode: 'fixed',
        colors: [
          { time: 0, color: [1, 0, 0] },
          { time: near(0.25), color: [0, near(1), near(1)] },
          { time: 1, color: [1, 0, 0] },
        ],
        alphas: [{ time: 1, alpha: 0.25 }],
      });

      await editor.click('Fade out');
      const { colors, alphas } = (await editor.save(path)).systems[0].main.startColor.gradient;
      expect([colors.length, alphas.map(({ alpha }: any) => alpha)]).toEqual([3, [1, 0]]);
    });
  });

  it('adds, renames, duplicates and deletes systems, and shows HTML in a name as text', async () => {
    const name = '<img src=x onerror=console.error(1)>';
    const path = await editor.openPaused({ name });
    const items = editor.page.getByRole('treeitem');
    expect(await items.innerText()).toContain(name);
    expect(await editor.page.locator('img[src=x]').count()).toBe(0);

    await editor.click('Add child');
    await items.last().dblclick();
    await editor.page.keyboard.type('Smoke\n');
    await editor.click('Duplicate');
    await editor.click('Add system');
    await editor.control('Smoke').click();
    await editor.page.keyboard.press('Delete');
    expect((await editor.save(path)).systems).toMatchObject([
      { name, children: [{ name: 'Smoke 2' }] },
      { name: 'Particles' },
    ]);
  });

  describe('the preview', () => {
    it('replays a paused frame after an edit, and a burst after a scrub, on both sides', async () => {
      await editor.openPaused({ main: { startSize: 0.1 }, emission: { rateOverTime: 10 } });
      await editor.click('Side by side');
      await editor.seek(1);
      expect(await editor.counts()).toEqual([10, 10]);
      await editor.type('Rate over Time', '30');
      expect(await editor.counts()).toEqual([30, 30]);
      await editor.click('Burst');
      expect(await editor.counts()).toEqual([80, 80]);
      await editor.drag(editor.control('Playhead'), -300, 0);
      expect(await editor.counts()).toEqual([0, 0]);
      await editor.seek(2);
      expect(await editor.counts()).toEqual([110, 110]);
    });

    it('turns one camera for both sides', async () => {
      await editor.openPaused(square('builtin:white'));
      await editor.click('Side by side');
      await editor.seek(0.1);
      const [before] = await editor.pictures();
      await editor.drag(editor.page.locator('.picture').last(), 40, 30);
      const [cpu, gpu] = await editor.pictures();
      expect(countDifferences(before, cpu, 2)).toBeGreaterThan(500);
      expect(countDifferences(cpu, gpu, 2)).toBe(0);
    });

    it('plays and pauses on Space', async () => {
      await editor.openPaused({});
      await editor.page.keyboard.press('Space');
      await expect.poll(async () => Number(await valueOf('Time'))).toBeGreaterThan(0);
      await editor.page.keyboard.press('Space');
      await editor.drawn();
      expect(await editor.control('Play').isVisible()).toBe(true);
    });
  });

  describe('files', () => {
    async function greenPixels(): Promise<number> {
      await editor.seek(0.1);
      return countPixels((await editor.pictures())[0], isGreen);
    }

    it('loads textures from a path with spaces and Thai letters, and after Save As to another folder', async () => {
      const folder = join(temporaryFolder(), 'โปรเจกต์ ของ ฉัน');
      mkdirSync(folder);
      writeImage(join(folder, 'ควัน 1.png'), [0, 255, 0]);
      writeEffect(join(folder, 'ไฟ.vfx'), square('ควัน 1.png'));
      await editor.open(join(folder, 'ไฟ.vfx'));
      const green = await greenPixels();
      expect(green).toBeGreaterThan(500);

      const copy = join(dirname(folder), 'copy.vfx');
      expect((await editor.saveAs(copy)).systems[0].material.texture).toBe('โปรเจกต์ ของ ฉัน/ควัน 1.png');
      await editor.openPaused({});
      await editor.open(copy);
      expect(await greenPixels()).toBe(green);
    });

    it('names a deleted texture, draws a placeholder, keeps its path in a save, and relinks it', async () => {
      const folder = temporaryFolder();
      const path = join(folder, 'lost.vfx');
      writeImage(join(folder, 'gone.png'), [0, 255, 0]);
      writeEffect(path, square('gone.png'), square('gone.png'));
      renameSync(join(folder, 'gone.png'), join(folder, 'found.png'));
      await editor.open(path);
      expect(await editor.page.getByRole('status').innerText()).toContain('gone.png');
      await editor.seek(0.1);
      const isMagenta = (r: number, g: number, b: number) => r > g + 60 && b > g + 60;
      expect(countPixels((await editor.pictures())[0], isMagenta)).toBeGreaterThan(200);

      await editor.type('Duration', '2');
      expect((await editor.save(path)).systems[0].material.texture).toBe('gone.png');

      await editor.app.answerOpenDialog(join(folder, 'found.png'));
      await editor.click('Relink…');
      await editor.page.getByText('found.png').waitFor();
      expect(await greenPixels()).toBeGreaterThan(500);
      expect(await editor.page.getByRole('status').count()).toBe(0);
      const { systems } = await editor.save(path);
      expect(systems.map(({ material }) => material.texture)).toEqual(['found.png', 'found.png']);
    });

    it('shows the first of many warnings, and the rest when asked', async () => {
      const path = join(temporaryFolder(), 'all-lost.vfx');
      writeEffect(path, ...['a', 'b', 'c'].map((name) => square(`${name}.png`)));
      await editor.open(path);
      await editor.click('Show 2 more warnings');
      await expect.poll(() => editor.page.getByRole('status').count()).toBe(3);
      await editor.click('Hide 2 more warnings');
      await expect.poll(() => editor.page.getByRole('status').count()).toBe(1);
    });

    it('names the file, place and cause of a bad file, and touches neither it nor the document', async () => {
      const path = await editor.openPaused({});
      await editor.type('Duration', '3');
      const head = '{"format": "kunai-vfx", "version": 1, "systems": [';
      const badFiles: [string, RegExp][] = [
        [head, /ends too soon/],
        [`${head}{"main": {"startSped": 1}}]}`, /startSped: unknown field/],
        [`${head}{"main": {"loop": "yes"}}]}`, /loop: expected true or false/],
        ['{"format": "kunai-vfx", "version": 2}', /newer Kunai/],
        ['%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:', /VFX Graph/],
      ];
      for (const [text, cause] of badFiles) {
        const bad = join(dirname(path), 'bad.vfx');
        writeFileSync(bad, text);
        await editor.app.answerOpenDialog(bad);
        await editor.app.clickMenu('Open');
        await expect.poll(alert).toMatch(cause);
        expect(await alert()).toMatch(/bad\.vfx:1:\d+: /);
        expect(readFileSync(bad, 'utf8')).toBe(text);
        expect([await valueOf('Duration'), await editor.app.title()]).toEqual(['3', '• effect.vfx – Kunai']);
      }
    });

    it('asks before closing a tab loses work, and does as it is told', async () => {
      const path = await editor.openPaused({});
      await editor.type('Duration', '3');
      const dialogCount = async () => (await editor.app.shownDialogs()).length;
      const before = await dialogCount();
      await editor.app.answerMessageBox('Cancel');
      await editor.app.clickMenu('Close Tab');
      await expect.poll(dialogCount).toBe(before + 1);
      expect([await valueOf('Duration'), await editor.app.title()]).toEqual(['3', '• effect.vfx – Kunai']);

      await editor.app.answerMessageBox('Save');
      await editor.app.clickMenu('Close Tab');
      await editor.app.clickMenu('New');
      await expect.poll(editor.app.title).toBe('Untitled – Kunai');
      expect(JSON.parse(readFileSync(path, 'utf8')).systems[0].main.duration).toBe(3);
    });
  });
});

it.skipIf(!hasElectron)('draws both sides with WebGL2 where there is no WebGPU, and says so', async () => {
  const editor = await EditorPage.launch();
  onTestFinished(() => editor.app.close());
  await editor.page.addInitScript(() => delete (Navigator.prototype as any).gpu);
  await editor.page.reload();
  await editor.page.getByText('WebGL2').waitFor();
  await editor.click('Side by side');
  await editor.seek(0.5);
  expect(await editor.page.getByRole('status').innerText()).toContain('the GPU side runs on the CPU');
  const [left, right] = await editor.pictures();
  expect(countPixels(left, (r, _g, b) => r > b + 60)).toBeGreaterThan(100);
  expect(countDifferences(left, right)).toBe(0);
  expect(editor.app.errors).toEqual([]);
});

it.skipIf(!hasElectron)('saves text that is still being typed when the window is closed', async () => {
  const editor = await EditorPage.launch(german);
  onTestFinished(() => editor.app.close());
  const path = await editor.openPaused({});
  await editor.startTyping('Duration', '9');
  await expect.poll(editor.app.title).toMatch(/^•/);
  await editor.app.answerMessageBox('Save');
  await Promise.all([editor.page.waitForEvent('close'), editor.app.requestClose()]);
  expect(JSON.parse(readFileSync(path, 'utf8')).systems[0].main.duration).toBe(9);
  expect(editor.app.errors).toEqual([]);
});
