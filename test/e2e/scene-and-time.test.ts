import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasElectron } from '../support/environment';
import { countDifferences, EditorPage } from './editor-page';

const sparks = {
  name: 'Sparks',
  transform: { position: [0, 1, 0] },
  main: { duration: 2, startLifetime: 1.5, startSpeed: 0, startSize: 0.1 },
  emission: { rateOverTime: 0, bursts: [{ time: 0.2, count: 20 }] },
  shape: { shapeType: 'sphere' },
  trigger: { inside: 'ignore', colliders: [{ shape: 'box', position: [-1, 0.3, -0.5], size: [0.5, 0.5, 0.5] }] },
};
const idle = { main: { duration: 1, startLifetime: 1 }, renderer: { renderMode: 'none' } };

describe.skipIf(!hasElectron)('gizmos and the timeline', () => {
  let file: string;
  let editor: EditorPage;
  const picture = async () => (await editor.pictures())[0];
  const saved = async () => (await editor.save(file)).systems[0];
  const tip = (label: string) => editor.control(label).locator('.tip');
  const seconds = async (label: string) => Number(await editor.control(label).getAttribute('aria-valuenow'));
  const pixelsPerSecond = async () =>
    (await editor.control('Playhead').boundingBox())!.width /
    Number(await editor.control('Playhead').getAttribute('aria-valuemax'));

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(async () => {
    await editor.reset();
    file = await editor.openSystems(sparks, ...[1, 2, 3, 4, 5].map((n) => ({ ...idle, name: `Idle ${n}` })));
    await editor.seek(0.5);
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('moves a system by its arrow as one step of undo, and leaves the camera where it was', async () => {
    const before = await picture();
    const start = (await tip('System move Y').boundingBox())!;
    await editor.drag(tip('System move Y'), 0, -20, 2);
    expect(countDifferences(before, await picture(), 8)).toBeGreaterThan(100);
    expect((await tip('System move Y').boundingBox())!.y - start.y).toBeCloseTo(-20, -0.7);
    await editor.page.keyboard.press('ControlOrMeta+z');
    expect(countDifferences(before, await picture())).toBe(0);
    expect(await editor.control('Undo').isDisabled()).toBe(true);
  });

  it('scales by key, sizes the shape and a trigger, orbits elsewhere, and hides', async () => {
    // The view is framed on the particles, which leaves these handles outside it.
    await editor.page.locator('.picture').hover();
    await editor.page.mouse.wheel(0, 500);
    await editor.page.keyboard.press('3');
    await editor.drag(tip('Shape radius +Y'), 0, 15, 1);
    await editor.drag(tip('System scale evenly'), -38, 0, 1);
    await editor.drag(tip('Pick Trigger 1'), 12, 0, 1);
    await editor.drag(tip('Trigger 1 size +Y'), 0, -10, 1);
    const { transform, shape, trigger } = await saved();
    expect(transform.scale).toEqual(Array(3).fill(expect.closeTo(0.5, 1)));
    expect(shape.radius).toBeLessThan(1);
    expect(trigger.colliders[0].position).toEqual([expect.toSatisfy((x) => x > -1), 0.3, expect.any(Number)]);
    expect(trigger.colliders[0].size[1]).toBeGreaterThan(0.5);

    const outline = editor.page.locator('.outline.trigger path').first();
    const before = await outline.getAttribute('d');
    await editor.page.locator('.picture').dragTo(editor.page.locator('.picture'), { sourcePosition: { x: 20, y: 80 } });
    await expect.poll(() => outline.getAttribute('d')).not.toBe(before);
    expect(await editor.app.title()).not.toMatch(/^•/);
    await editor.page.keyboard.press('g');
    await outline.waitFor({ state: 'detached' });
  });

  it('drags and nudges delay, duration and a burst, and replays the paused frame', async () => {
    const perSecond = await pixelsPerSecond();
    expect(await editor.counts()).toEqual([20]);
    await editor.drag(editor.control('Sparks delay'), 0.5 * perSecond, 0, 2);
    expect(await editor.counts()).toEqual([0]);
    // Far enough to lengthen the ruler, which must wait for the release.
    const stretch = await pixelsPerSecond();
    await editor.drag(editor.control('Sparks duration'), 1.5 * stretch, 0, 3);
    await editor.control('Sparks burst 1').press('ArrowRight');
    expect(await saved()).toMatchObject({
      main: { startDelay: expect.closeTo(0.5, 1), duration: expect.closeTo(3.5, 1) },
      emission: { bursts: [{ time: 0.3 }] },
    });
    await editor.page.keyboard.press('ControlOrMeta+z');
    await editor.page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => seconds('Sparks duration')).toBe(2);
  });

  it('draws, moves and clears a loop range', async () => {
    const strip = editor.page.locator('kunai-loop-strip');
    const perSecond = await pixelsPerSecond();
    const middle = (await strip.boundingBox())!.width / perSecond / 2;
    await editor.drag(strip, -perSecond, 0, 1);
    await editor.drag(editor.control('Loop range'), -0.5 * perSecond, 0, 1);
    await editor.control('Loop end').press('Shift+ArrowRight');
    expect([await seconds('Loop start'), await seconds('Loop end')]).toEqual(
      [middle - 1.5, middle + 0.5].map((time) => expect.closeTo(time, 1)),
    );
    await strip.dblclick();
    expect(await editor.control('Loop a range').getAttribute('aria-pressed')).toBe('false');
  });

  it('scrolls to the selected system, and folds to give the picture its room', async () => {
    await editor.control('Idle 5').click();
    await expect.poll(() => editor.control('Tracks').evaluate((tracks) => tracks.scrollTop)).toBeGreaterThan(0);
    const height = async () => (await editor.page.locator('.picture').boundingBox())!.height;
    const before = await height();
    await editor.click('Timeline');
    await expect.poll(height).toBeGreaterThan(before);
    expect(await editor.control('Playhead').isVisible()).toBe(true);
  });
});
