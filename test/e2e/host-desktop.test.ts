import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { versionOf } from '../../main/workspace/files/version-of';
import { startServer } from '../support/browser-editor';
import { hasElectron, launchEditor, type EditorApp } from '../support/editor-app';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { describeSandbox } from '../support/page-sandbox';

const files = {
  'launch.vfx': effectText('Launch', 'used.png'),
  'other.vfx': effectText('Other'),
  'cut.vfx': '{"format": ',
  'used.png': whitePng,
  'private.png': whitePng,
  'chosen.png': whitePng,
};
const at = folderWith(files);

/** Calls the preload's API from the page. A failure gives `{ error }`. */
const call = ({ page }: EditorApp, name: string, payload?: unknown) =>
  page.evaluate(
    ([name, payload]: any[]) =>
      (window as any).kunaiHost.call(name, payload).then(
        (value) => (value instanceof Uint8Array ? [...value] : value),
        (error) => ({ error: error.message }),
      ),
    [name, payload],
  );

async function launch(file = at('launch.vfx')): Promise<EditorApp> {
  const editor = await launchEditor({ file });
  await vi.waitFor(async () => expect(await editor.title()).toMatch(/^launch.* – Kunai$/i), 60_000);
  await editor.page.locator('button[aria-label=Stop]').dispatchEvent('click');
  return editor;
}

describe.skipIf(!hasElectron)('the desktop host', () => {
  let editor: EditorApp;
  beforeAll(async () => void (editor = await launch()));
  afterAll(() => editor.close());

  describeSandbox(() => editor.page);

  it('draws with WebGL2, and with WebGPU too where it renders in software', async () => {
    const offered = await editor.page.evaluate(async () => ({
      webgl2: document.createElement('canvas').getContext('webgl2') !== null,
      webgpu: Boolean(await (await (navigator as any).gpu.requestAdapter())?.requestDevice()),
    }));
    const inSoftware = await editor.app.evaluate(({ app }) => app.commandLine.hasSwitch('use-webgpu-adapter'));
    expect(offered).toMatchObject({ webgl2: true, ...(inSoftware && { webgpu: true }) });
  });

  it('runs the page sandboxed and isolated, with no Node', async () => {
    const preferences = await editor.app.evaluate(({ BrowserWindow }) =>
      (BrowserWindow.getAllWindows()[0].webContents as any).getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect(await editor.page.evaluate(() => ['require', 'process'].filter((name) => name in window))).toEqual([]);
  });

  it('denies permissions', async () => {
    expect(await editor.page.evaluate(() => Notification.requestPermission())).toBe('denied');
  });

  it('serves nothing from outside the built pages', async () => {
    expect(await editor.page.evaluate(async () => (await fetch('/..%2Fmain%2Fpreload.cjs')).status)).toBe(404);
  });

  it("reads the launch file's images and chosen ones, and no others", async () => {
    expect(await call(editor, 'readAsset', at('used.png'))).toEqual([...whitePng]);
    expect(await call(editor, 'readAsset', at('private.png'))).toEqual({
      error: `${at('private.png')}: cannot be read: it was not chosen, and no opened effect refers to it.`,
    });
    await editor.answerOpenDialog(at('chosen.png'));
    expect(await call(editor, 'readAsset', await call(editor, 'chooseImage'))).toEqual([...whitePng]);
  });

  it('opens what the user chooses, and reports a bad file', async () => {
    await editor.answerOpenDialog(at('other.vfx'));
    expect(await call(editor, 'open')).toEqual({
      path: at('other.vfx'),
      text: effectText('Other'),
      version: versionOf(effectText('Other')),
    });
    await editor.answerOpenDialog(null);
    expect(await call(editor, 'open')).toBeNull();
    await editor.answerOpenDialog(at('cut.vfx'));
    expect((await call(editor, 'open')).error).toContain(`${at('cut.vfx')}:1:`);
  });

  it('refuses malformed payloads and paths that were not chosen', async () => {
    expect((await call(editor, 'save', { path: at('launch.vfx'), text: 7 })).error).toContain('malformed');
    expect((await call(editor, 'save', { path: at('new.vfx'), text: '' })).error).toContain('not opened or chosen');
    expect(existsSync(at('new.vfx'))).toBe(false);
  });

  it('takes no path from the page in place of a dropped file', async () => {
    expect((await call(editor, 'takeDroppedAsset', at('private.png'))).error).toContain('malformed');
    expect((await call(editor, 'readAsset', at('private.png'))).error).toContain('it was not chosen');
  });

  it('adds .vfx in Save As, and asks before that replaces a file', async () => {
    const saveAs = async (button?: string) => {
      await editor.answerSaveDialog(at('copy'));
      if (button) await editor.answerMessageBox(button);
      return call(editor, 'chooseSavePath', 'Copy');
    };
    await call(editor, 'save', { path: await saveAs(), text: 'first' });
    expect(readFileSync(at('copy.vfx'), 'utf8')).toBe('first');
    expect(await saveAs('Cancel')).toBeNull();
    expect(await saveAs('Replace')).toBe(at('copy.vfx'));
  });

  it('sends menu items to the page as commands', async () => {
    await editor.page.evaluate(() => {
      const commands = ((window as any).commands = [] as string[]);
      (window as any).kunaiHost.onEvent((event) => commands.push(event.command));
    });
    for (const label of ['Undo', 'Redo', 'Save', 'Save As', 'Open', 'New']) await editor.clickMenu(label);
    await expect
      .poll(() => editor.page.evaluate(() => (window as any).commands))
      .toEqual(['undo', 'redo', 'save', 'saveAs', 'open', 'new']);
    // Their dialogs would take the answers that are meant for another case.
    await expect.poll(editor.title).toBe('Untitled – Kunai');
    await editor.page.keyboard.press('Space');
  });

  it('opens no window and stays on its page', async () => {
    // An app of its own, because Playwright goes on waiting for a navigation that Electron has cancelled.
    const editor = await launch();
    onTestFinished(editor.close);
    expect(await editor.page.evaluate(() => window.open('shell/host/chooser/index.html'))).toBeNull();
    const afterwards = await editor.app.evaluate(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const attempt = new Promise<any>((resolve) => webContents.once('will-frame-navigate', resolve));
      void webContents.executeJavaScript("location.href = 'shell/host/chooser/index.html'");
      return { prevented: (await attempt).defaultPrevented, windows: BrowserWindow.getAllWindows().length };
    });
    expect(afterwards).toEqual({ prevented: true, windows: 1 });
  });
});

describe.skipIf(!hasElectron)('closing the desktop app', () => {
  async function launchWith({ unsaved }: { unsaved: boolean }) {
    const file = folderWith(files)('launch.vfx');
    const editor = await launch(file);
    onTestFinished(editor.close);
    if (unsaved) {
      await editor.page.getByRole('button', { name: 'Add system' }).click();
      await expect.poll(editor.title).toBe('• launch.vfx – Kunai');
    }
    return { editor, file, exited: once(editor.app.process(), 'exit') };
  }

  it('does not ask when everything is saved', async () => {
    const { editor, exited } = await launchWith({ unsaved: false });
    await editor.requestClose();
    expect(await exited).toEqual([0, null]);
  });

  it("asks on close and on quit, stays on Cancel, and ends on Don't Save", async () => {
    const { editor, exited } = await launchWith({ unsaved: true });
    await editor.requestClose();
    await expect
      .poll(editor.shownDialogs)
      .toMatchObject([{ options: { message: 'Save the changes to “launch.vfx”?' } }]);
    await editor.app.evaluate(({ app }) => app.quit());
    await expect.poll(editor.shownDialogs).toHaveLength(2);
    await editor.answerMessageBox("Don't Save");
    await editor.requestClose();
    expect(await exited).toEqual([0, null]);
  });

  it('has the page save first on Save', async () => {
    const { editor, file, exited } = await launchWith({ unsaved: true });
    await editor.answerMessageBox('Save');
    await editor.requestClose();
    expect(await exited).toEqual([0, null]);
    expect(JSON.parse(readFileSync(file, 'utf8')).systems).toHaveLength(2);
  });
});

it.skipIf(!hasElectron || process.platform !== 'linux')(
  'uses a browser when the display does not work (Linux)',
  async () => {
    const server = await startServer([], { DISPLAY: 'not a display', WAYLAND_DISPLAY: '' });
    onTestFinished(server.stop);
    expect(server.output).toContain('using a browser because Electron stopped before it opened a window');
  },
);
