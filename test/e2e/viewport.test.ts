import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasElectron } from '../support/environment';
import { countDifferences, countPixels, EditorPage } from './editor-page';

/** Twenty bright squares, one on top of another. */
const stack = {
  transform: { position: [0, 1, 0] },
  main: { startSpeed: 0, startColor: [1, 0.5, 0, 1] },
  emission: { rateOverTime: 0, bursts: [{ count: 20 }] },
  material: { texture: 'builtin:white', intensity: 3, softDistance: 0.1, resolutionScale: 0.5 },
};

describe.skipIf(!hasElectron)('the viewport', () => {
  let editor: EditorPage;
  let file: string;
  const picture = async () => (await editor.pictures())[0];
  const brightness = async () => (await picture()).data.reduce((sum, level) => sum + level, 0);

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(async () => {
    await editor.reset();
    file = await editor.openSystems(stack);
    await editor.seek(0.5);
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('has hills that particles land on, and can show an effect above the ground', async () => {
    const collision = { type: 'world', bounce: 0, dampen: 1, radiusScale: 0 };
    const main = { startSpeed: 0, startSize: 0.1, gravityModifier: 1, simulationSpace: 'world' };
    await editor.openPaused({ ...stack, transform: { position: [1.75, 1, 0] }, main, collision });
    const heightAt = async (seconds: number) => {
      await editor.seek(seconds);
      return editor.page
        .locator('kunai-inspector')
        .evaluate(
          async ({ editor }: any) => (await editor.preview.sides[0].instance.read())[0].particles[0].position[1],
        );
    };
    expect(await heightAt(1)).toBeCloseTo(0, 1);
    const flat = await picture();
    await editor.click('View options');
    await editor.control('Hills').check();
    await editor.press('Escape');
    expect(await heightAt(1)).toBeCloseTo(0.35, 1);
    expect(countDifferences(flat, await picture(), 2)).toBeGreaterThan(1000);
    await editor.type('Height', '2');
    expect(await heightAt(0.05)).toBeCloseTo(3, 1);
  });

  it('changes bloom, exposure, tone mapping, background and props, and leaves the document saved', async () => {
    const isClipped = (r: number, _: number, b: number) => r === 255 && b < 8;
    await editor.click('View options');
    const bloomed = await brightness();
    await editor.type('Bloom', '0');
    const plain = await brightness();
    expect(plain).toBeLessThan(bloomed);

    expect(countPixels(await picture(), isClipped)).toBe(0);
    await editor.choose('Tone Mapping', 'None');
    expect(countPixels(await picture(), isClipped)).toBeGreaterThan(1000);
    const exposed = await brightness();
    await editor.type('Exposure', '-2');
    expect(await brightness()).toBeLessThan(exposed);
    await editor.type('Exposure', '0');

    const corners = async () => [...(await picture()).data.filter((_, i) => i === 8 * 4 || i === 24 * 4)];
    await editor.choose('Background', 'Light');
    expect(Math.min(...(await corners()))).toBeGreaterThan(180);
    await editor.choose('Background', 'Checker');
    const [first, second] = await corners();
    expect(Math.abs(first - second)).toBeGreaterThan(20);
    await editor.choose('Background', 'Dark');

    const bare = await picture();
    await editor.control('Props').check();
    expect(countDifferences(bare, await picture(), 8)).toBeGreaterThan(1000);
    await editor.control('Props').uncheck();
    expect(await editor.app.title()).not.toMatch(/^•/);
  });

  it('counts overdraw, with a legend', async () => {
    await editor.click('View options');
    await editor.control('Overdraw').check();
    const covered = countPixels(await picture(), (r, _, b) => r > b + 100);
    const { width, height } = await picture();
    const [, mean, peak] = /([\d.]+) mean, (\d+) peak/.exec(await editor.page.locator('.overdraw').innerText())!;
    expect([Number(peak), Number(mean)]).toEqual([20, expect.closeTo((20 * covered) / (width * height), 1)]);
    expect(await editor.page.getByText('Times shaded').isVisible()).toBe(true);
  });

  it('previews a detail level, and saves the level but not the preview', async () => {
    await editor.click('Detail by distance');
    await editor.click('Add to Detail Levels');
    await editor.type('Detail Levels 1 Emission', '0.25');
    await editor.click('30 m');
    await expect.poll(() => editor.counts()).toEqual([5]);
    await editor.type('Detail Levels 1 Emission', '0.5');
    await expect.poll(() => editor.counts()).toEqual([10]);
    await editor.click('Full');
    await expect.poll(() => editor.counts()).toEqual([20]);
    expect((await editor.save(file)).detailLevels).toEqual([{}]);
    await editor.click('Add to Detail Levels');
    await editor.click('60 m');
    await expect.poll(() => editor.counts()).toEqual([5]);
    await editor.click('Remove Detail Levels 2');
    await editor.click('30 m');
    await editor.click('Remove Detail Levels 1');
    await expect.poll(() => editor.counts()).toEqual([20]);
  });

  it('draws the same again after the window is resized and back', async () => {
    const before = await picture();
    await editor.resize(901, 555);
    await expect.poll(async () => (await picture()).height).toBeLessThan(before.height);
    await editor.resize(1000, 620);
    await expect.poll(async () => (await picture()).height).toBe(before.height);
    expect(countDifferences(before, await picture())).toBe(0);
  });

  it('goes on with the same picture and the unsaved work after the device is lost', async () => {
    await editor.choose('Back End', 'GPU');
    const before = await picture();
    await editor.page.evaluate(() => {
      const { prototype } = (globalThis as any).GPUDevice;
      const { createCommandEncoder } = prototype;
      prototype.createCommandEncoder = function (...args: unknown[]) {
        prototype.createCommandEncoder = createCommandEncoder;
        this.destroy();
        return createCommandEncoder.apply(this, args);
      };
    });
    await editor.type('Start Size', '0.5');
    await expect
      .poll(async () => countDifferences(before, await picture(), 8), { timeout: 60_000 })
      .toBeGreaterThan(1000);
    await editor.app.clickMenu('Undo');
    await expect.poll(async () => countDifferences(before, await picture())).toBe(0);
    expect([await editor.counts(), await editor.app.title()]).toEqual([[20], expect.stringMatching(/^•/)]);
  });
});
