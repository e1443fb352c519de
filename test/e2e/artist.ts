import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { projectFolder } from '../support/environment';
import type { EditorPage } from './editor-page';

/** A number is typed, a word is chosen from a menu, a boolean is a tick box, and a function works the control itself. */
type Setting = number | string | boolean | ((module: ModulePanel, label: string) => Promise<void>);
export type Settings = Record<string, Setting>;

/** One foldout of the inspector, since several have a field of the same name. */
export class ModulePanel {
  private readonly foldout: Locator;

  constructor(
    readonly editor: EditorPage,
    private readonly title: string,
  ) {
    this.foldout = editor.page.locator(`kunai-foldout[label=${JSON.stringify(title)}]`);
  }

  find(role: Parameters<Locator['getByRole']>[0], name: string): Locator {
    return this.foldout.getByRole(role, { name, exact: true });
  }

  /** Turns the module on, and unfolds it. */
  async open(): Promise<void> {
    const heading = this.find('button', this.title);
    if ((await heading.getAttribute('aria-expanded')) === 'true') return;
    const tick = this.find('checkbox', `Enable ${this.title}`);
    await ((await tick.count()) > 0 && !(await tick.isChecked()) ? tick : heading).click();
  }

  async type(label: string, value: number | string): Promise<void> {
    const { keyboard } = this.editor.page;
    await this.find('textbox', label).click();
    await keyboard.press('ControlOrMeta+a');
    await keyboard.type(`${value}\n`);
  }

  async set(settings: Settings): Promise<void> {
    for (const [label, setting] of Object.entries(settings)) {
      if (typeof setting === 'function') await setting(this, label);
      else if (typeof setting === 'number') await this.type(label, setting);
      else if (typeof setting === 'boolean') await this.find('checkbox', label).setChecked(setting);
      else await this.choose(label, setting);
    }
  }

  async choose(label: string, option: string): Promise<void> {
    const menu = this.find('combobox', label);
    await menu.click();
    await menu.getByRole('option', { name: option, exact: true }).click();
  }

  /** Opens a curve, colour or gradient for as long as `edit` takes. */
  async inPopup(name: string, edit: () => Promise<void>): Promise<void> {
    await this.find('button', name).click();
    await edit();
    await this.editor.page.keyboard.press('Escape');
  }
}

export const between =
  (min: number, max: number): Setting =>
  async (module, label) => {
    if ((await module.find('textbox', `${label} min`).count()) === 0) {
      await module.choose(`${label} mode`, 'Two Constants');
    }
    await module.set({ [`${label} min`]: min, [`${label} max`]: max });
  };

/** One number in a field that holds two. */
export const constant =
  (value: number): Setting =>
  (module, label) =>
    module.set({ [`${label} mode`]: 'Constant', [label]: value });

export const color =
  (hex: string): Setting =>
  (module, label) =>
    module.inPopup(`${label} picker`, () => module.type('Hex', hex));

export const curve =
  (preset: string): Setting =>
  async (module, label) => {
    if ((await module.find('button', `${label} curve`).count()) === 0) await module.choose(`${label} mode`, 'Curve');
    await module.inPopup(`${label} curve`, () => module.find('button', preset).click());
  };

/** A gradient that ends clear. `whileOpen` runs before its editor closes. */
export const fade =
  (options: { from?: string; to?: string; fadeIn?: boolean; whileOpen?: () => Promise<void> } = {}): Setting =>
  async (module, label) => {
    await module.choose(`${label} mode`, 'Gradient');
    await module.inPopup(`${label} gradient`, async () => {
      const setStop = async (stop: string, box: string, value: number | string) => {
        await module.find('button', stop).click();
        await module.type(box, value);
      };
      if (options.fadeIn) {
        await module.editor.page.getByTitle('Click to add a stop').first().click();
        await module.type('Stop time', 0.2);
        await setStop('Alpha stop 1', 'Stop alpha', 0);
      }
      await setStop(`Alpha stop ${options.fadeIn ? 3 : 2}`, 'Stop alpha', 0);
      if (options.from) await setStop('Color stop 1', 'Hex', options.from);
      if (options.to) await setStop('Color stop 2', 'Hex', options.to);
      await options.whileOpen?.();
    });
  };

export const texture =
  (file: string): Setting =>
  async (module, label) => {
    await module.editor.app.answerOpenDialog(join(projectFolder, 'assets/textures', file));
    await module.find('button', `Choose ${label}`).click();
    await module.editor.page.getByText(file, { exact: true }).waitFor();
  };

/** Presses the + of a list. */
export const addEntry: Setting = (module, label) => module.find('button', `Add to ${label}`).click();

/** Builds an effect in the editor's window, in the words that its inspector uses. */
export class Artist {
  constructor(readonly editor: EditorPage) {}

  /** A new effect without its sample system, with the preview stopped. */
  async startEmpty(): Promise<void> {
    await this.editor.app.clickMenu('New');
    await this.select('Embers');
    await this.editor.click('Delete');
    await this.editor.click('Stop');
  }

  select(system: string): Promise<void> {
    // To the left of the row's Solo and Mute.
    return this.editor.page.getByRole('treeitem', { name: system, exact: true }).click({ position: { x: 60, y: 12 } });
  }

  async edit(modules: Record<string, Settings>): Promise<void> {
    for (const [title, settings] of Object.entries(modules)) {
      const module = new ModulePanel(this.editor, title);
      await module.open();
      await module.set(settings);
    }
  }

  async addSystem(name: string, modules: Record<string, Settings>): Promise<void> {
    await this.editor.click('Add system');
    await this.editor.type('Name', name);
    await this.edit(modules);
  }

  async addSubEmitter(parent: string, type: string, name: string, modules: Record<string, Settings>): Promise<void> {
    await this.select(parent);
    await this.edit({ 'Sub Emitters': { 'Sub Emitters': addEntry } });
    const link = `Sub Emitters ${await this.editor.page.getByRole('group', { name: /^Sub Emitters \d+$/ }).count()}`;
    await this.edit({ 'Sub Emitters': { [`${link} Type`]: type, [`${link} Emitter`]: 'New system' } });
    await this.select('Sub Emitter');
    await this.editor.type('Name', name);
    await this.edit(modules);
  }
}
