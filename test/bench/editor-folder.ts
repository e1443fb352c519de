/** A folder of 500 effects in the editor's browser. */
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { EditorApp } from '../support/editor-app';
import { projectFolder, temporaryFolder } from '../support/environment';
import type { Figure } from './workload';

const effectCount = 500;
const pixelsPerFrame = 120;

/** The presets over and over, in 20 folders. Each has its own seed, so that none shares a thumbnail. */
function writeFolder(): string {
  const folder = temporaryFolder();
  const assets = join(projectFolder, 'assets');
  const presets = readdirSync(join(assets, 'presets')).filter((name) => name.endsWith('.vfx'));
  for (const name of ['textures', 'models']) cpSync(join(assets, name), join(folder, name), { recursive: true });
  for (let index = 0; index < effectCount; index++) {
    const [name, level] = [presets[index % presets.length], join(folder, `level-${index % 20}`)];
    const effect = JSON.parse(readFileSync(join(assets, 'presets', name), 'utf8'));
    mkdirSync(level, { recursive: true });
    writeFileSync(join(level, `${index}-${name}`), JSON.stringify({ ...effect, seed: index }));
  }
  return folder;
}

/** Scrolls a step in each frame, as far as the list goes. Gives the frames, and the most cards that were in the page. */
function scroll(page: Page, pixels: number): Promise<{ frames: number; cards: number }> {
  return page.getByRole('tree', { name: 'Files' }).evaluate(async (list, pixels) => {
    let [frames, cards] = [0, 0];
    for (let before = -1; list.scrollTop !== before; frames++) {
      before = list.scrollTop;
      list.scrollBy(0, pixels);
      await new Promise(requestAnimationFrame);
      cards = Math.max(cards, list.querySelectorAll('.card').length);
    }
    return { frames, cards };
  }, pixels);
}

/** Waits in the page. A locator would search the whole window over and over, on the thread that is being timed. */
function whenListHas(page: Page, selector: string, count: number): Promise<void> {
  return page.locator('kunai-editor').evaluate(
    async (layout, { selector, count }) => {
      const inside = (host: Element | null | undefined, name: string) => host?.shadowRoot?.querySelector(name);
      const list = () => inside(inside(layout, 'kunai-project-browser'), 'kunai-file-list')?.shadowRoot;
      for (let pause = 10; (list()?.querySelectorAll(selector).length ?? 0) < count; pause *= 1.05)
        await new Promise((resume) => setTimeout(resume, pause));
    },
    { selector, count },
  );
}

export async function timeFolder(app: EditorApp, busySeconds: () => Promise<number>): Promise<Figure[]> {
  const { page } = app;
  async function timed<Result>(work: () => Promise<Result>) {
    const [busy, began] = [await busySeconds(), performance.now()];
    const result = await work();
    return { result, wall: performance.now() - began, busy: 1000 * ((await busySeconds()) - busy) };
  }
  // Paused, so that the main thread's time is the browser's alone.
  await page.locator('button[aria-label=Stop]').click();
  await page.locator('.picture[aria-busy=false]').waitFor();
  await app.answerOpenDialog(writeFolder());

  const opening = await timed(async () => {
    await app.clickMenu('Open Folder');
    await whenListHas(page, '.card', 6);
  });
  const drawing = await timed(() => whenListHas(page, 'img', 6));
  const scrolling = await timed(() => scroll(page, pixelsPerFrame));
  const { frames, cards } = scrolling.result;
  await page.getByRole('textbox', { name: 'Search files' }).focus();
  const typing = await timed(() => page.keyboard.type('level fire', { delay: 50 }));
  return [
    { name: 'Opening, until the first cards show, ms', value: opening.wall },
    { name: 'Opening, on the main thread, ms', value: opening.busy, limit: 150 },
    { name: 'A new thumbnail, ms', value: drawing.wall / 6 },
    { name: 'A new thumbnail, on the main thread, ms', value: drawing.busy / 6, limit: 50 },
    {
      name: `Scrolling ${pixelsPerFrame} px a frame, on the main thread, ms`,
      value: scrolling.busy / frames,
      limit: 8,
    },
    { name: 'Scrolling, frames a second', value: (1000 * frames) / scrolling.wall },
    { name: 'Most cards in the page', value: cards, limit: 40 },
    { name: 'A key in the search box, on the main thread, ms', value: typing.busy / 10, limit: 16 },
  ];
}
