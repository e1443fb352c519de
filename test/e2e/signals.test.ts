import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasElectron, temporaryFolder } from '../support/environment';
import { EditorPage } from './editor-page';

const small = { startSize: 0.1, startSpeed: 1, startLifetime: 1 };
const burst = (count: number) => ({ rateOverTime: 0, bursts: [{ count }] });
const effect = {
  format: 'kunai-vfx',
  version: 1,
  signals: [{ name: 'impact', time: 1.5 }],
  cues: [{ name: 'boom', time: 0.1, after: 'impact', data: { sound: 'boom', shake: 0.5, game: 7 } }],
  systems: [
    { name: 'Charge', main: { ...small, duration: 0.5, stopOn: 'impact' }, emission: { rateOverTime: 10 }, shape: {} },
    {
      name: 'Blast',
      main: { ...small, loop: false, duration: 0.3, startOn: 'impact', startDelay: 0.2 },
      emission: burst(100),
    },
    { name: 'Embers', main: { ...small, loop: false, duration: 0.3, startOn: 'aftermath' }, emission: burst(1000) },
  ],
};

describe.skipIf(!hasElectron)('signals and cues in the editor', () => {
  let file: string;
  let editor: EditorPage;
  const aliveAt = async (seconds: number) => (await editor.seek(seconds), (await editor.counts())[0]);
  const played = () => editor.page.evaluate(() => (globalThis as any).played);

  beforeAll(async () => {
    editor = await EditorPage.launch();
    await editor.page.evaluate(() => {
      const page = globalThis as any;
      for (const [owner, method, name] of [
        [page.OscillatorNode.prototype, 'start', 'tones'],
        [page.HTMLCanvasElement.prototype, 'animate', 'shakes'],
      ]) {
        const original = owner[method];
        owner[method] = function (...args: unknown[]) {
          page.played[name]++;
          return original.apply(this, args);
        };
      }
      page.played = {};
    });
  });
  beforeEach(async () => {
    await editor.reset();
    writeFileSync((file = join(temporaryFolder(), 'effect.vfx')), JSON.stringify(effect));
    await editor.open(file);
    await editor.seek(0);
    await editor.page.evaluate(() => void ((globalThis as any).played = { tones: 0, shakes: 0 }));
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('sends a signal from its button, and replays it when scrubbed, dragged and renamed', async () => {
    expect([await aliveAt(1.65), await aliveAt(1.75), await aliveAt(0.5)]).toEqual([9, 108, 5]);
    await editor.click('Send aftermath');
    await editor.control('Pause').waitFor();
    expect([await aliveAt(0.75), await aliveAt(0.45)]).toEqual([1007, 4]);

    await editor.drag(editor.control('Signal impact'), -150, 0);
    const { time } = (await editor.effect()).signals[0];
    expect(time).toBeLessThan(1.2);
    await editor.tap(editor.control('Signal impact'));
    await editor.control('Signal').getByRole('textbox', { name: 'Name' }).fill('hit');
    await editor.press('Enter');
    await editor.press('Escape');
    const { signals, cues, systems } = await editor.save(file);
    expect(signals).toEqual([
      { name: 'hit', time },
      { name: 'aftermath', time: 0.5 },
    ]);
    expect([cues[0].after, systems[0].main.stopOn, systems[1].main.startOn]).toEqual(['hit', 'hit', 'hit']);
    expect(await played()).toEqual({ tones: 0, shakes: 0 });
  });

  it('adds and edits a cue, and previews sound and shake as it plays', async () => {
    await editor.seek(1.9);
    await editor.click('Add a cue at the playhead');
    const form = editor.control('Cue');
    for (const [name, text] of [
      ['Name', 'rumble'],
      ['Shake', '0,8'],
    ]) {
      await form.getByRole('textbox', { name }).fill(text);
      await editor.press('Enter');
    }
    await editor.choose('Sound', 'zap');
    await expect.poll(played).toEqual({ tones: 1, shakes: 1 });
    await editor.press('Escape');
    expect((await editor.save(file)).cues).toEqual([
      effect.cues[0],
      { name: 'rumble', time: 0.4, after: 'impact', data: { shake: 0.8, sound: 'zap' } },
    ]);

    await editor.control('Cue rumble').press('Delete');
    await editor.seek(1.55);
    await editor.click('Play');
    await expect.poll(played).toEqual({ tones: 2, shakes: 2 });
    expect((await editor.effect()).cues).toHaveLength(1);
  });
});
