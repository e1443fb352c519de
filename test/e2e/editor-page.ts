import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, vi } from 'vitest';
import { type EditorApp, launchEditor } from '../support/editor-app';
import { temporaryFolder } from '../support/environment';

/** Small, since every pixel is drawn in software. */
const windowSize = [1000, 620] as const;

/** A kernel that is compiled on the spot would freeze the window, so it counts among the page's errors. */
function watchCompiling(): void {
  const page = globalThis as any;
  const device = page.GPUDevice?.prototype ?? {};
  const { createComputePipeline, createComputePipelineAsync } = device;
  device.createComputePipeline = function (descriptor: any) {
    console.error(`Compiled on the spot: ${descriptor.label}`);
    return createComputePipeline.call(this, descriptor);
  };
  device.createComputePipelineAsync = async function (descriptor: any) {
    return (await Promise.all([createComputePipelineAsync.call(this, descriptor), page.compiler?.promise]))[0];
  };
}

/** The editor's window, worked by mouse and keyboard. */
export class EditorPage {
  readonly page: Page;
  private heading?: { alpha: number; beta: number };

  private constructor(readonly app: EditorApp) {
    this.page = app.page;
  }

  /** With no file it goes past the start page to a new effect, unless it is to stay there. */
  static async launch(options?: Parameters<typeof launchEditor>[0], staysAtStart = false): Promise<EditorPage> {
    const editor = new EditorPage(await launchEditor(options));
    await editor.page.evaluate(watchCompiling);
    await editor.resize(...windowSize);
    await editor.page.locator('kunai-inspector').waitFor({ state: 'attached' });
    if (!staysAtStart) {
      await editor.page.locator('kunai-inspector').evaluate(({ editor }: any) => editor.files.tabs.reveal());
      await editor.page.locator('.alive').waitFor();
    }
    await editor.shrink();
    return editor;
  }

  /** Gives a case that shares the window a known start. It is left to open its own effect, and is asked nothing. */
  async reset(): Promise<void> {
    await resetPage(this.page);
    this.heading = await this.page.locator('kunai-inspector').evaluate(({ editor: { preview } }: any, heading) => {
      const { alpha, beta } = Object.assign(preview.scene.camera, heading);
      return { alpha, beta };
    }, this.heading);
    await this.shrink();
    await this.app.forgetDialogs();
    await expect.poll(() => this.app.title()).not.toMatch(/^•/);
  }

  resize(...size: [width: number, height: number]): Promise<void> {
    return this.app.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
      size,
    );
  }

  /** It asks until it has the size, since the menu bar may come late and take its height from the page. */
  private shrink(): Promise<void> {
    return vi.waitFor(async () => {
      await this.resize(...windowSize);
      expect(await this.page.evaluate(() => [innerWidth, innerHeight])).toEqual(windowSize);
    }, 30_000);
  }

  /** No kernel is ready until the function that this gives is called. */
  async stallCompiler(): Promise<() => Promise<void>> {
    await this.page.evaluate(() => void ((globalThis as any).compiler = (Promise as any).withResolvers()));
    return () => this.page.evaluate(() => (globalThis as any).compiler.resolve());
  }

  control(label: string): Locator {
    return this.page.locator(`[aria-label=${JSON.stringify(label)}]`);
  }

  /** The inspector's, where the effect's settings have a box of the same name. */
  box(label: string): Locator {
    return this.page.getByRole('textbox', { name: label, exact: true }).last();
  }

  click(name: string): Promise<void> {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async startTyping(label: string, text: string): Promise<void> {
    await this.box(label).click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
  }

  async type(label: string, text: string): Promise<void> {
    await this.startTyping(label, text);
    await this.page.keyboard.press('Enter');
  }

  async choose(label: string, option: string): Promise<void> {
    const menu = this.page.getByRole('combobox', { name: label, exact: true });
    await menu.click();
    await menu.getByRole('option', { name: option, exact: true }).click();
  }

  async drag(target: Locator, dx: number, dy: number, steps = 4): Promise<void> {
    await target.hover();
    const { x, y, width, height } = (await target.boundingBox())!;
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps });
    await this.page.mouse.up();
  }

  /** The open effect with all its defaults, saved or not. */
  effect(): Promise<any> {
    return this.page.locator('kunai-inspector').evaluate((inspector: any) => inspector.editor.document.effect);
  }

  /** Where to press it. Unlike `hover`, this waits for no frames, which are slow in software. */
  middleOf(target: Locator): Promise<[x: number, y: number]> {
    return target.evaluate((element) => {
      element.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
  }

  async tap(target: Locator): Promise<void> {
    await this.page.mouse.click(...(await this.middleOf(target)));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** In the only tab. It throws away any unsaved work. */
  async open(path: string): Promise<void> {
    const inspector = this.page.locator('kunai-inspector');
    const loads = () => inspector.evaluate(({ editor }: any) => editor.document.generation);
    const before = await inspector.evaluate(({ editor: { files, document } }: any, path) => {
      files.tabs.remove(files.tabs.of(path));
      return document.generation;
    }, path);
    await this.app.answerOpenDialog(path);
    await this.app.clickMenu('Open');
    await expect.poll(loads).toBeGreaterThan(before);
    await inspector.evaluate(({ editor: { files } }: any) => {
      for (const tab of files.tabs.all) if (tab !== files.tabs.active) files.tabs.remove(tab);
    });
    // A bundle opens as an untitled effect.
    if (!path.endsWith('.vfxb')) await this.expectSavedAs(path);
  }

  /** Writes an effect to a new folder and opens it. */
  async openSystems(...systems: object[]): Promise<string> {
    const path = join(temporaryFolder(), 'effect.vfx');
    writeEffect(path, ...systems);
    await this.open(path);
    return path;
  }

  /** Stopped, so that software drawing leaves the cores to the test. */
  async openPaused(...systems: object[]): Promise<string> {
    const path = await this.openSystems(...systems);
    await this.tap(this.page.locator('button[aria-label=Stop]'));
    return path;
  }

  /** Returns the JSON that was written. */
  async save(path: string): Promise<any> {
    await this.app.clickMenu('Save');
    await this.expectSavedAs(path);
    return JSON.parse(readFileSync(path, 'utf8'));
  }

  async saveAs(path: string): Promise<any> {
    await this.app.answerSaveDialog(path);
    await this.app.clickMenu('Save As');
    await this.expectSavedAs(path);
    return JSON.parse(readFileSync(path, 'utf8'));
  }

  private async expectSavedAs(path: string): Promise<void> {
    await expect.poll(() => this.page.locator('.document').getAttribute('title')).toBe(path);
    await expect.poll(() => this.app.title()).not.toMatch(/^•/);
  }

  /** Pauses at a time, and waits for that frame. */
  async seek(seconds: number): Promise<void> {
    await this.type('Time', String(seconds));
    await this.drawn();
  }

  async drawn(): Promise<void> {
    await this.page.locator('.picture[aria-busy=false]').first().waitFor();
  }

  async counts(): Promise<number[]> {
    await this.drawn();
    return (await this.page.locator('.alive').allTextContents()).map((text) => Number(text.replaceAll(',', '')));
  }

  /** The pixels of each view, without the messages that lie over them. */
  async pictures(): Promise<PNG[]> {
    await this.drawn();
    return this.picturesNow();
  }

  async picturesNow(): Promise<PNG[]> {
    const urls = await this.page
      .locator('.picture canvas')
      .evaluateAll((canvases) => canvases.map((canvas: any) => canvas.toDataURL()));
    return urls.map((url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')));
  }
}

/** Pauses, gives up unsaved work, and puts back what opening an effect leaves as it was. A reload would take seconds. */
export async function resetPage(page: Page): Promise<void> {
  await page.mouse.move(0, 0);
  await page.locator('kunai-editor').evaluate(async (layout: any) => {
    const within = (root: ParentNode): any[] =>
      [...root.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
    const elements = within(window.document);
    const find = (name: string) => elements.find(({ localName }) => localName === `kunai-${name}`);
    const renew = (element: any, ...keys: string[]) => {
      const fresh = new element.constructor();
      for (const key of keys) element[key] = fresh[key];
      element.requestUpdate();
    };
    const { document, files, messages, preview } = find('inspector').editor;

    for (const dialog of [...window.document.body.children] as any[]) dialog.close?.();
    for (const element of elements) if (element.matches(':popover-open')) element.hidePopover();
    for (const element of elements) if (element.matches(':focus')) element.blur();
    for (const tab of files.tabs.all) if (tab !== files.tabs.active) files.tabs.remove(tab);
    files.tabs.reveal();
    document.markSaved(document.effect, document.path);
    messages.showFailure(undefined);
    messages.showRefusal(undefined);
    for (const key of messages.offers.keys()) messages.withdraw(key);

    Object.assign(layout, { tab: 'inspector', sizes: {} });
    renew(find('inspector'), 'query', 'folds');
    renew(find('timeline'), 'folded');
    renew(find('message-stack'), 'showsAll');
    find('check-panel').check.setBudget('desktop');
    Object.assign(find('viewport').comparison, { layout: 'split', wipe: 0.5 });

    for (const settings of [preview.view, preview.path, preview.bursts.settings]) {
      settings.values = new settings.constructor(settings.fields).values;
      settings.changed();
    }
    preview.gizmos.pick({});
    preview.gizmos.setTool('move');
    preview.bursts.isAiming = false;
    preview.seed.locked = true;
    preview.compare(false);
    preview.transport.setSpeed(1);
    preview.transport.stop();
    // The next effect is framed for the size that the picture has by then.
    do await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    while (preview.busy);
  });
}

export function writeEffect(path: string, ...systems: object[]): void {
  writeFileSync(path, JSON.stringify({ format: 'kunai-vfx', version: 1, systems }));
}

export function writeImage(path: string, [r, g, b]: number[]): void {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(Buffer.from([r, g, b, 255]));
  writeFileSync(path, PNG.sync.write(image));
}

export function countPixels({ data }: PNG, test: (r: number, g: number, b: number) => boolean): number {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (test(data[i], data[i + 1], data[i + 2])) count++;
  return count;
}

/** Pixels in which some channel differs by more than `levels`. */
export function countDifferences(a: PNG, b: PNG, levels = 0): number {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > levels)) count++;
  }
  return count;
}
