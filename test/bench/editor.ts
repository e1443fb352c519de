/** The editor's part: real Electron, with times from the page's main thread in CPU time, which load disturbs little. */
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CDPSession, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { stackEntries } from '../../modules/stack/stack';
import { type EditorApp, launchEditor } from '../support/editor-app';
import { temporaryFolder } from '../support/environment';
import setUp from '../support/global-setup';
import { timeFolder } from './editor-folder';
import type { Figure } from './workload';

const framesPerRun = 8;

function system(index: number, backend = 'cpu', texture = '') {
  return {
    name: `System ${index}`,
    backend,
    transform: { position: [index % 10, 1, Math.floor(index / 10)] },
    main: {
      startLifetime: 0.5,
      startSpeed: { min: 1, max: 2 },
      startSize: 0.05 + index / 1e4,
      prewarm: true,
      duration: 1,
    },
    emission: { rateOverTime: 40 },
    shape: {},
    colorOverLifetime: {},
    sizeOverLifetime: {},
    material: { texture },
  };
}

function writeEffect(name: string, folder: string, systems: object[]): string {
  const path = join(folder, `${name}.vfx`);
  writeFileSync(path, JSON.stringify({ format: 'kunai-vfx', version: 1, systems }));
  return path;
}

async function open(app: EditorApp, path: string): Promise<void> {
  await app.answerOpenDialog(path);
  await app.clickMenu('Open');
  await app.page.locator(`.document[title=${JSON.stringify(path)}]`).waitFor();
  // Only one tab stays open, so that what is measured is what closed effects leave behind.
  await app.page.locator('kunai-inspector').evaluate(({ editor: { files } }: any) => {
    if (files.tabs.all.length > 1) return files.close(files.tabs.all[0]);
  });
  await app.page.locator('.picture[aria-busy=false]').waitFor();
}

async function metric(session: CDPSession, name: string): Promise<number> {
  return (await session.send('Performance.getMetrics')).metrics.find((metric) => metric.name === name)!.value;
}

/** Lets frames pass. Before each it can nudge the focused number, and before the first, tick the focused box. */
function runFrames(page: Page, count: number, action?: 'nudge' | 'tick'): Promise<void> {
  return page.locator('kunai-inspector').evaluate(
    async (inspector: any, { count, action }) => {
      let focused = inspector;
      while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      const { preview, document } = inspector.editor;
      const frame = () =>
        new Promise((resolve) => {
          const stop = preview.frames.subscribe(() => resolve(stop()));
        });
      for (let i = 0; i < count; i++) {
        const before = document.effect;
        const edits = action === 'nudge' || (action === 'tick' && i === 0);
        if (action === 'nudge') focused.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowUp' }));
        else if (edits) focused.click();
        if (edits && document.effect === before) throw new Error('The edit changed nothing.');
        await frame();
      }
      if (preview.problem || !preview.transport.playing)
        throw new Error(preview.problem ?? 'The preview is not playing.');
    },
    { count, action },
  );
}

/** An edit costs what it adds to a playing frame: the document, the panels, the simulation and their painting. */
async function timeEdits(app: EditorApp, session: CDPSession): Promise<Figure[]> {
  const { page } = app;
  const systems = Array.from({ length: 50 }, (_, index) => system(index));
  await open(app, writeEffect('fifty', temporaryFolder(), systems));
  const time = async (count: number, action?: 'nudge' | 'tick') => {
    const began = await metric(session, 'TaskDuration');
    await runFrames(page, count, action);
    return 1000 * ((await metric(session, 'TaskDuration')) - began);
  };
  await page.getByRole('textbox', { name: 'Gravity Modifier', exact: true }).focus();
  const runs = { idle: [] as number[], editing: [] as number[] };
  for (let run = 0; run < 5; run++) {
    runs.idle.push((await time(framesPerRun)) / framesPerRun);
    runs.editing.push((await time(framesPerRun, 'nudge')) / framesPerRun);
  }
  const frame = Math.min(...runs.idle);

  // Each is turned on once, so its kernels are never in the cache.
  const modules: Figure[] = [];
  for (const [name, { title, alwaysOn }] of stackEntries) {
    if (alwaysOn || name in systems[0]) continue;
    await page.locator(`[aria-label="Enable ${title}"]`).focus();
    modules.push({ name: title, value: (await time(2, 'tick')) - 2 * frame });
    await runFrames(page, 1, 'tick');
  }
  modules.sort((a, b) => b.value - a.value);
  return [
    { name: 'Playing frame with 50 systems, ms', value: frame },
    { name: 'Value edit, ms', value: Math.min(...runs.editing) - frame, limit: 8 },
    { name: 'Turning a module on, median, ms', value: modules[modules.length >> 1].value },
    { name: `Turning a module on, slowest (${modules[0].name}), ms`, value: modules[0].value, limit: 100 },
  ];
}

/** Runs in the page, and counts the buffers and textures that are made and not destroyed from here on. */
function countGpuResources(): void {
  const page = globalThis as any;
  const alive = (page.aliveOnGpu = new Set());
  for (const kind of ['Buffer', 'Texture']) {
    const [device, resource] = [page.GPUDevice.prototype, page[`GPU${kind}`].prototype];
    const [create, destroy] = [device[`create${kind}`], resource.destroy];
    device[`create${kind}`] = function (descriptor: object) {
      const made = create.call(this, descriptor);
      alive.add(made);
      return made;
    };
    resource.destroy = function () {
      alive.delete(this);
      destroy.call(this);
    };
  }
}

/** Every effect is another file with its own texture, and a system on each back end. */
async function measureGrowth(app: EditorApp, session: CDPSession): Promise<Figure[]> {
  const folder = temporaryFolder();
  const openEffects = async (from: number, to: number) => {
    for (let index = from; index < to; index++) {
      const texture = `${index}.png`;
      writeFileSync(join(folder, texture), PNG.sync.write(new PNG({ width: 256, height: 256 })));
      await open(app, writeEffect(String(index), folder, [system(0, 'cpu', texture), system(1, 'gpu', texture)]));
    }
    await runFrames(app.page, 40);
    await session.send('HeapProfiler.collectGarbage');
    const heap: any = await session.send('Runtime.getHeapUsage');
    return {
      mebibytes: (heap.usedSize + heap.backingStorageSize) / 2 ** 20,
      nodes: await metric(session, 'Nodes'),
      onGpu: await app.page.evaluate(() => (globalThis as any).aliveOnGpu.size),
    };
  };
  await app.page.evaluate(countGpuResources);
  const before = await openEffects(0, 20);
  const after = await openEffects(20, 220);
  if (before.onGpu === 0) throw new Error('The editor is not drawing with WebGPU, whose resources this counts.');
  return [
    { name: 'Heap and buffers before 200 effects, MiB', value: before.mebibytes },
    { name: 'Growth of heap and buffers, MiB', value: after.mebibytes - before.mebibytes, limit: 5 },
    { name: 'Growth of DOM nodes', value: after.nodes - before.nodes, limit: 100 },
    { name: 'GPU buffers and textures before', value: before.onGpu },
    { name: 'Growth of GPU buffers and textures', value: after.onGpu - before.onGpu, limit: 10 },
  ];
}

async function inNewWindow(measure: typeof timeEdits): Promise<Figure[]> {
  const app = await launchEditor();
  try {
    // Small, since the pixels may be drawn in software.
    await app.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1000, 620));
    app.page.setDefaultTimeout(120_000);
    await app.page.getByRole('button', { name: 'New effect' }).click();
    await app.page.locator('.alive').waitFor();
    const session = await app.page.context().newCDPSession(app.page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    return await measure(app, session);
  } finally {
    await app.close();
  }
}

export async function measureEditor(report: (title: string, figures: Figure[]) => void): Promise<void> {
  execSync('npm run -s build', { stdio: ['ignore', 'ignore', 'inherit'] });
  const tearDown = await setUp();
  try {
    report('Editing 50 systems', await inNewWindow(timeEdits));
    const folder = await inNewWindow((app, session) => timeFolder(app, () => metric(session, 'TaskDuration')));
    report('A folder of 500 effects', folder);
    report('Opening 200 effects', await inNewWindow(measureGrowth));
  } finally {
    tearDown();
  }
}
