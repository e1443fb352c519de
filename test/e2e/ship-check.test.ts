import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { folderWith } from '../support/effect-files';
import { hasElectron } from '../support/environment';
import { EditorPage } from './editor-page';

const brief = (name: string, count: number, main: object, material?: object) => ({
  name,
  transform: { position: [0, 1, 0] },
  main: { loop: false, duration: 0.02, startLifetime: 0.04, startSpeed: 0, startSize: 0.2, ...main },
  emission: { rateOverTime: 0, bursts: [{ count }] },
  material,
});
const markup = '<img src=x onerror=alert(1)>';

describe.skipIf(!hasElectron)('the ship check', () => {
  let editor: EditorPage;
  const panel = () => editor.page.locator('kunai-check-panel');
  const titles = () => panel().getByRole('heading', { level: 3 }).allTextContents();
  const checked = () => panel().locator('.report[aria-busy=false]:not(.stale)').waitFor({ timeout: 90_000 });
  const figure = (title: string) => panel().getByRole('row', { name: title }).locator('.value').textContent();
  const tab = (name: string) => editor.page.getByRole('tab', { name });

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(() => editor.reset());
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('shows figures and findings for either budget, and has them fixed by mouse and by keyboard', async () => {
    const file = await editor.openSystems(
      brief('Sparks', 60, { maxParticles: 9000 }),
      brief(markup, 1, { startSize: 12, startLifetime: 0.25 }, { blend: 'additive' }),
    );
    await editor.seek(1);
    await tab('Ship check').click();
    await checked();
    expect([await figure('Peak particles'), await figure('Draw calls')]).toEqual(['61', '1']);
    expect(parseInt((await figure('Pixels saved by cropping'))!)).toBeGreaterThan(20);
    expect(await titles()).toEqual(['Max Particles is too high', 'Screen-filling glow']);
    await editor.click('Mobile');
    await expect.poll(titles).toContain('Peak overdraw over budget');
    await editor.click('Desktop');

    // One click fixes a finding, and one undo brings it back.
    await editor.click('Set Max Particles to 75');
    await checked();
    expect(await titles()).toEqual(['Screen-filling glow']);
    expect((await editor.save(file)).systems[0].main.maxParticles).toBe(75);
    await editor.page.keyboard.press('ControlOrMeta+z');
    await checked();
    expect(await titles()).toEqual(['Max Particles is too high', 'Screen-filling glow']);
    expect(await editor.control('Undo').isDisabled()).toBe(true);

    // A finding leads to its system in the inspector.
    await panel().getByRole('button', { name: markup }).click();
    await expect.poll(() => editor.box('Name').inputValue()).toBe(markup);
    expect(await tab('Inspector').getAttribute('aria-selected')).toBe('true');

    // From there, by keyboard alone.
    await editor.press('ArrowRight', 'ArrowRight', 'F6', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter');
    await expect.poll(titles).toEqual(['Screen-filling glow']);
    await editor.press('Tab', 'Tab', 'Space');
    await checked();
    expect(await panel().locator('.clear').textContent()).toContain('ready to ship on desktop');
    await editor.press('ControlOrMeta+f');
    expect(await editor.page.locator('kunai-inspector input:focus').count()).toBe(1);
  });

  it('checks the variant on show', async () => {
    const parameters = [{ name: 'width', type: 'number', default: 0.2, min: 0, max: 12 }];
    const variants = [{ name: 'huge', values: { width: 12 } }];
    const glow = brief('Glow', 1, { startSize: { expression: 'width' }, startLifetime: 0.25 }, { blend: 'additive' });
    const text = JSON.stringify({ format: 'kunai-vfx', version: 1, parameters, variants, systems: [glow] });
    await editor.open(folderWith({ 'a.vfx': text })('a.vfx'));
    await tab('Ship check').click();
    await checked();
    expect(await titles()).toEqual([]);
    await tab('Parameters').click();
    await editor.page.locator('kunai-variant-bar').getByText('huge').click();
    await tab('Ship check').click();
    await expect.poll(titles, { timeout: 90_000 }).toContain('Screen-filling glow');
  });

  it('says what a hundred instances cost, and joins a system to the shared draw at one click', async () => {
    const tile = (name: string) => panel().locator('dl div', { hasText: name }).locator('dd').textContent();
    await editor.openPaused(brief('Sparks', 6, {}), brief('Dust', 4, {}, { resolutionScale: 0.5 }));
    await tab('Ship check').click();
    await checked();
    expect([await tile('Particles'), await titles()]).toEqual(['1,000', ['Material › Resolution Scale']]);
    expect(parseInt((await tile('Draw calls'))!)).toBeGreaterThan(1);
    await editor.click('Draw at full resolution');
    await checked();
    expect([await tile('Draw calls'), await tile('Frame time'), await titles()]).toEqual([
      '1',
      expect.stringMatching(/^[\d.]+ ms$/),
      [],
    ]);
  });

  it('shows progress and takes edits while it runs, and can be cancelled', async () => {
    await editor.openSystems({
      name: 'Long',
      main: { duration: 60, startLifetime: 60, maxParticles: 500_000 },
      emission: { rateOverTime: 8000 },
      renderer: { renderMode: 'none' },
    });
    await editor.seek(0);
    await tab('Ship check').click();
    const progress = panel().getByRole('progressbar');
    await expect.poll(async () => Number(await progress.getAttribute('aria-valuenow'))).toBeGreaterThan(0);
    await editor.type('Seed', '5');
    await expect.poll(() => editor.app.title()).toMatch(/^•/);
    await panel().getByRole('button', { name: 'Cancel' }).click();
    expect([await progress.count(), await figure('Peak particles')]).toEqual([0, '–']);
    expect(await panel().getByRole('status').textContent()).toBe('Not checked');
  });
});
