/** The scene round an effect, its cameras and its clips, by real clicks. */
import { existsSync, readFileSync } from 'node:fs';
import { GifReader } from 'omggif';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { hasElectron } from '../support/editor-app';
import { effectText, folderWith } from '../support/effect-files';
import { pngOf, square } from '../support/pictures';
import { countDifferences, countPixels, EditorPage } from './editor-page';

describe.skipIf(!hasElectron)('the preview in context', () => {
  const marker = square({ main: { startSize: 0.3, startColor: [1, 0, 0, 1], startLifetime: 5 } });
  const at = folderWith({
    'fx.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [marker] }),
    'other.vfx': effectText('other'),
    'green.png': pngOf(8, 8, () => [0, 160, 0, 255]),
  });
  let editor: EditorPage;
  beforeAll(async () => void (editor = await EditorPage.launch({ file: at('fx.vfx') })));
  afterEach(() => expect(editor.app.errors).toEqual([]));
  afterAll(() => editor.app.close());

  const saved = () =>
    existsSync(at('fx.preview.json')) ? JSON.parse(readFileSync(at('fx.preview.json'), 'utf8')) : {};
  const picture = async () => (await editor.pictures())[0];
  const reds = async () => countPixels(await picture(), (r, g) => r > 200 && g < 60);
  const greens = async () => countPixels(await picture(), (r, g) => r < 9 && Math.abs(g - 160) < 3);
  const view = () => editor.page.locator('.picture');
  async function inMenu(name: string, work: () => Promise<void>) {
    await editor.click(name);
    await work();
    await editor.press('Escape');
  }

  it('sets a scene, remembers it for that effect alone, and records what it shows', async () => {
    await editor.seek(0.4);
    await inMenu('Preview scene', async () => {
      await editor.app.answerOpenDialog(at('green.png'));
      await editor.click('Choose Backdrop');
      await editor.choose('Character', 'Built-in figure');
      await editor.drawn();
      await editor.choose('Clip', 'Swing');
      await editor.choose('Bone', 'ForearmRight');
    });
    await expect
      .poll(saved)
      .toEqual({ backdrop: 'green.png', character: 'builtin:figure', animation: 'Swing', bone: 'ForearmRight' });
    expect(await editor.app.title()).not.toMatch(/^•/);
    const posed = await picture();
    expect(await greens()).toBeGreaterThan(0.5 * posed.width * posed.height);

    await editor.seek(0.8);
    expect(countDifferences(await picture(), posed, 20)).toBeGreaterThan(200);
    await editor.seek(0.4);
    expect(countDifferences(await picture(), posed)).toBe(0);

    await inMenu('Cameras', async () => {
      await editor.click('Save this view');
      await editor.type('Name of camera 1', 'Hero');
    });
    await editor.drag(view(), 90, 10, 2);
    expect(countDifferences(await picture(), posed, 20)).toBeGreaterThan(200);

    await editor.open(at('other.vfx'));
    await editor.seek(0);
    expect(await greens()).toBe(0);
    await editor.open(at('fx.vfx'));
    await editor.seek(0.4);
    await inMenu('Cameras', () => editor.click('Look through Hero'));
    expect(countDifferences(await picture(), posed, 20)).toBeLessThan(10);
    expect(saved().cameras).toMatchObject([{ name: 'Hero', fov: 45 }]);

    await editor.click('Record a clip');
    await editor.type('Width', '64');
    await editor.type('Height', '48');
    await editor.app.answerSaveDialog(at('given-up.gif'));
    await editor.click('Record…');
    await editor.page.getByText(/^Drawing frame [1-9]/).waitFor();
    await editor.click('Cancel');

    await editor.app.clickMenu('Animated Clip');
    await editor.choose('Time', 'Custom');
    await editor.type('Duration', '0,2');
    await editor.app.answerSaveDialog(at('review'));
    await editor.click('Record…');
    await editor.page.getByText(/^Exported review.gif: 5 frames, 0.2 s, 64×48/).waitFor();
    const gif = new GifReader(readFileSync(at('review.gif')));
    const frame = new Uint8Array(4 * 64 * 48);
    gif.decodeAndBlitFrameRGBA(0, frame);
    expect([gif.numFrames(), Math.round(frame[1] / 10), existsSync(at('given-up.gif'))]).toEqual([5, 16, false]);
  });

  it('shows a metre as so many pixels, pans and zooms, and goes back to the 3D view as it was', async () => {
    await editor.openPaused(marker);
    await editor.press('g');
    await editor.seek(0.4);
    await inMenu('View options', () => editor.choose('Look', 'No HDR'));
    const before = await picture();
    await inMenu('Cameras', async () => {
      await editor.choose('Projection', 'Pixels');
      await editor.page.locator('kunai-camera-menu').getByRole('textbox', { name: 'Scale' }).fill('200');
      await editor.press('Enter');
    });
    expect(await reds()).toBe(60 * 60);
    await editor.drag(view(), 40, 20, 2);
    expect(await reds()).toBe(60 * 60);
    await editor.page.mouse.wheel(0, -693);
    await editor.page.getByText('Pixels 200%').waitFor();
    expect(Math.sqrt(await reds())).toBeCloseTo(120, -0.4);
    await editor.click('Frame the effect');
    await editor.page.getByText('Pixels 100%').waitFor();
    await inMenu('Cameras', () => editor.choose('Projection', 'Perspective'));
    expect(countDifferences(await picture(), before)).toBe(0);
  });
});
