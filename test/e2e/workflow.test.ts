/** Measurements that follow the effect, and edits that keep its links, with real mouse and keyboard. */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { EditorPage, writeEffect, writeImage } from './editor-page';

const still = { startSpeed: 0, startSize: 0.2, startLifetime: 0.05, duration: 0.05 };
const flash = (rest: object = {}) => ({
  main: { ...still, loop: false, maxParticles: 2 },
  shape: { enabled: false },
  emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
  ...rest,
});

describe.skipIf(!hasElectron)('in one window', () => {
  let editor: EditorPage;
  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(() => editor.reset());
  afterAll(() => editor.app.close());

  describe('side by side', () => {
    const times = () => editor.page.locator('kunai-side-readout span', { hasText: 'ms/step' }).allInnerTexts();
    const latest = () => editor.page.locator('.latest span').allTextContents();
    async function compare() {
      await editor.openSystems({ main: { ...still, startSize: 0.01 }, emission: { rateOverTime: 2000 } });
      await editor.seek(0.2);
      await editor.click('Side by side');
    }
    async function playAndPause() {
      await editor.click('Play');
      await expect.poll(latest).toEqual(Array(8).fill(expect.stringMatching(/^\d/)));
      await editor.click('Pause');
      await editor.drawn();
      expect([(await times())[0], (await latest())[0]]).toEqual(Array(2).fill(expect.stringMatching(/^\d/)));
    }

    it('blanks step times and graphs on another load, and graphs on another view', async () => {
      await compare();
      await playAndPause();
      await editor.control('Load').press('ArrowRight');
      await editor.drawn();
      expect([await times(), await latest()]).toEqual([Array(2).fill('– ms/step'), Array(8).fill('–')]);
      await playAndPause();
      await editor.page.locator('.picture').first().hover();
      await editor.page.mouse.wheel(0, 200);
      await expect.poll(latest).toEqual(Array(8).fill('–'));
    });

    it('drops a verdict on a seek and a sweep on an edit, and holds the load through the edit', async () => {
      await compare();
      await editor.control('Load').press('ArrowRight');
      await editor.click('Verdict');
      await editor.click('Compare states');
      const verdict = editor.page.getByText('the back ends agree on 1,000 particles');
      await verdict.waitFor();
      await editor.click('Step forward');
      await verdict.waitFor({ state: 'detached' });

      await editor.click('Sweep');
      await editor.click('Run sweep');
      await editor.click('Cancel');
      await editor.page.locator('.outcome').waitFor();
      await editor.type('Rate over Time', '4000');
      await editor.page.locator('.outcome').waitFor({ state: 'detached' });
      await editor.drawn();
      await expect.poll(() => editor.counts()).toEqual([1000, 1000]);
    });
  });

  it('checks for shipping again when a texture is deleted', async () => {
    const folder = temporaryFolder();
    writeImage(join(folder, 'paint.png'), [255, 0, 0]);
    writeEffect(join(folder, 'effect.vfx'), flash({ material: { texture: 'paint.png', blend: 'opaque' } }));
    await editor.open(join(folder, 'effect.vfx'));
    await editor.seek(1);
    await editor.page.getByRole('tab', { name: 'Ship check' }).click();
    const panel = editor.page.locator('kunai-check-panel');
    await panel.getByText('ready to ship').waitFor({ timeout: 90_000 });
    rmSync(join(folder, 'paint.png'));
    await panel.getByText('paint.png').waitFor({ timeout: 90_000 });
    expect(await panel.getByText('ready to ship').count()).toBe(0);
  });

  it("zooms a sequence that has the viewport's camera, and names a file that it wrote", async () => {
    // Once it is framed, the sprite stands at its greatest size on screen.
    await editor.openSystems(flash({ material: { texture: 'builtin:white' } }));
    await editor.seek(0.02);
    const widthAt = async (zoom: string) => {
      const folder = temporaryFolder();
      const stem = `zoom${zoom.replace('.', '')}`;
      await editor.app.clickMenu('Sprite Sheet');
      await editor.choose('Layout', 'Sequence');
      await editor.choose('View', 'Viewport');
      for (const side of ['Width', 'Height']) await editor.type(side, '96');
      await editor.type('Zoom', zoom);
      await editor.app.answerSaveDialog(join(folder, `${stem}.png`));
      await editor.click('Export…');
      const notice = await editor.page.getByText(`Exported ${stem}`).innerText();
      expect(readdirSync(folder)).toEqual(expect.arrayContaining(notice.match(/zoom\w+\.(png|json)/g)!));
      const { data } = PNG.sync.read(readFileSync(join(folder, `${stem}_000.png`)));
      return Math.sqrt(data.reduce((sum, value, i) => sum + (i % 4 === 3 ? value / 255 : 0), 0));
    };
    const [plain, zoomed] = [await widthAt('1'), await widthAt('1.5')];
    expect(zoomed / plain).toBeCloseTo(1.5, 1);
  });

  describe('a sub-emitter', () => {
    const emitting = (name: string, emitter: string) => flash({ name, subEmitters: { subEmitters: [{ emitter }] } });
    const row = (name: string) => editor.page.getByRole('treeitem', { name }).getByText(name, { exact: true });
    const linksIn = ({ systems }) => systems.flatMap((system) => system.subEmitters?.subEmitters[0].emitter ?? []);

    it('stays linked through cut and paste', async () => {
      const path = await editor.openSystems(emitting('Rocket', 'Spark'), flash({ name: 'Spark' }), { name: 'Smoke' });
      await editor.seek(0);
      await row('Spark').click();
      await editor.page.keyboard.press('ControlOrMeta+x');
      await row('Spark').waitFor({ state: 'detached' });
      await editor.page.keyboard.press('ControlOrMeta+v');
      await row('Spark').waitFor();
      const saved = await editor.save(path);
      expect([saved.systems.map(({ name }) => name), linksIn(saved)]).toEqual([
        ['Rocket', 'Smoke', 'Spark'],
        ['Spark'],
      ]);
    });

    it('is made for every selected system', async () => {
      const path = await editor.openSystems(emitting('Rocket', ''), emitting('Shell', ''));
      await editor.seek(0);
      await row('Shell').click({ modifiers: ['ControlOrMeta'] });
      await editor.choose('Sub Emitters 1 Emitter', 'New system');
      expect(linksIn(await editor.save(path))).toEqual(['Sub Emitter', 'Sub Emitter']);
    });
  });

  it('keeps the open effect, and a value half typed, through a reload of the page', async () => {
    const path = await editor.openSystems(flash());
    await editor.seek(0);
    await editor.startTyping('Start Speed', '7');
    await editor.page.reload();
    await expect.poll(() => editor.box('Start Speed').inputValue()).toBe('7');
    expect(await editor.page.getByRole('button', { name: 'Restore' }).count()).toBe(0);
    expect((await editor.save(path)).systems[0].main.startSpeed).toBe(7);
  });
});
