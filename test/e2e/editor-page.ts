import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { type EditorApp, launchEditor } from '../support/editor-app';
import { temporaryFolder } from '../support/environment';

/** The editor's window, worked by mouse and keyboard. */
export class EditorPage {
  readonly page: Page;

  private constructor(readonly app: EditorApp) {
    this.page = app.page;
  }

  /** Small, since every pixel is drawn in software. */
  static async launch(options?: Parameters<typeof launchEditor>[0]): Promise<EditorPage> {
    const editor = new EditorPage(await launchEditor(options));
    const shrink = () =>
      editor.app.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1000, 620));
    await shrink();
    await editor.page.locator('.alive').waitFor();
    // The menu bar may have come since, and taken its height from the page.
    await shrink();
    await editor.page.waitForFunction(() => innerHeight === 620);
    return editor;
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

  /** Throws away any unsaved work. */
  async open(path: string): Promise<void> {
    if ((await this.app.title()).startsWith('•')) await this.app.answerMessageBox("Don't Save");
    await this.app.answerOpenDialog(path);
    await this.app.clickMenu('Open');
    await this.expectSavedAs(path);
  }

  /** Writes an effect to a new folder and opens it. */
  async openSystems(...systems: object[]): Promise<string> {
    const path = join(temporaryFolder(), 'effect.vfx');
    writeEffect(path, ...systems);
    await this.open(path);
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
    const urls = await this.page
      .locator('.picture canvas')
      .evaluateAll((canvases) => canvases.map((canvas: any) => canvas.toDataURL()));
    return urls.map((url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')));
  }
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
