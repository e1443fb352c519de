import { join } from 'node:path';
import type { ElectronApplication, Page } from 'playwright-core';
import { findElectron, rootFlags } from '../../main/server/browsers';
import { distFolder, projectFolder, quietFlags, temporaryFolder } from './environment';

export { hasElectron } from './environment';

type DialogKind = 'showOpenDialog' | 'showSaveDialog' | 'showMessageBox';

export interface EditorApp {
  app: ElectronApplication;
  page: Page;
  /** Uncaught errors and `console.error` lines from the page. */
  errors: string[];
  /** Each of these queues the answer to the next dialog of its kind. A dialog with no answer is cancelled. */
  answerOpenDialog(path: string | null): Promise<void>;
  answerSaveDialog(path: string | null): Promise<void>;
  /** By the button's label: `Save`, `Don't Save`, `Replace` or `Cancel`. */
  answerMessageBox(button: string): Promise<void>;
  /** The dialogs shown so far, with the options that they were given. */
  shownDialogs(): Promise<{ kind: DialogKind; options: any }[]>;
  /** Drops that list, and any answers that were not used. */
  forgetDialogs(): Promise<void>;
  /** By label, with or without its ellipsis: `Save As`. */
  clickMenu(label: string): Promise<void>;
  title(): Promise<string>;
  /** Does what the window's close button does, prompt included. */
  requestClose(): Promise<void>;
  /** Ends the app with no prompt. */
  close(): Promise<void>;
}

/** The inspector may interrupt other code, and then loses a result if garbage is collected before that code ends. */
function evaluateBetweenTasks(app: ElectronApplication): void {
  const evaluate = app.evaluate.bind(app);
  app.evaluate = (work: unknown, argument?: any) =>
    evaluate(
      (electron, [text, argument]) =>
        new Promise((resume) => setImmediate(resume)).then(() => (0, eval)(`(${text})`)(electron, argument)),
      [String(work), argument],
    );
}

/** Native dialogs cannot be clicked from here, so they are replaced inside the main process. */
function replaceDialogs(app: ElectronApplication): Promise<void> {
  return app.evaluate(({ dialog }) => {
    const dialogs: any = { shown: [], answers: { showOpenDialog: [], showSaveDialog: [], showMessageBox: [] } };
    const results = {
      showOpenDialog: (path) => ({ canceled: !path, filePaths: path ? [path] : [] }),
      showSaveDialog: (path) => ({ canceled: !path, filePath: path ?? '' }),
      showMessageBox: (label, { buttons, cancelId }) => ({ response: label ? buttons.indexOf(label) : cancelId }),
    };
    for (const [kind, result] of Object.entries(results)) {
      dialog[kind] = async (_window, options) => {
        dialogs.shown.push({ kind, options });
        return result(dialogs.answers[kind].shift(), options);
      };
    }
    (globalThis as any).dialogs = dialogs;
  });
}

/** Starts the built app as `electron . FILE`. It passes no graphics flags: the app chooses its own. */
export async function launchEditor(
  options: { file?: string; args?: string[]; env?: object; profile?: string } = {},
): Promise<EditorApp> {
  const entry = process.env.KUNAI_DIST ? join(distFolder, 'main/electron.js') : '.';
  const flags = [
    ...rootFlags,
    ...quietFlags,
    `--user-data-dir=${options.profile ?? temporaryFolder()}`,
    ...(options.args ?? []),
  ];
  // Only now, so that the benchmark's other parts run on a machine without it.
  const { _electron } = await import('playwright-core');
  const app = await _electron.launch({
    executablePath: findElectron(),
    cwd: projectFolder,
    args: [...flags, entry, ...(options.file ? [options.file] : [])],
    env: { ...process.env, ...options.env } as Record<string, string>,
  });
  const child = app.process();
  const exited = new Promise((resolve) => child.once('exit', resolve));
  evaluateBetweenTasks(app);
  await replaceDialogs(app);
  const page = await app.firstWindow();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.waitForURL('kunai://editor/index.html');

  const answer = (kind: DialogKind) => async (value: string | null) => {
    await app.evaluate((_, [kind, value]) => (globalThis as any).dialogs.answers[kind!].push(value), [kind, value]);
  };
  return {
    app,
    page,
    errors,
    answerOpenDialog: answer('showOpenDialog'),
    answerSaveDialog: answer('showSaveDialog'),
    answerMessageBox: answer('showMessageBox'),
    shownDialogs: () => app.evaluate(() => (globalThis as any).dialogs.shown),
    forgetDialogs: () =>
      app.evaluate(() => {
        const { shown, answers } = (globalThis as any).dialogs;
        for (const list of [shown, ...Object.values(answers)]) list.length = 0;
      }),
    clickMenu: (label) =>
      app.evaluate(({ Menu }, label) => {
        const items = Menu.getApplicationMenu()!.items.flatMap((menu) => menu.submenu!.items);
        const item = items.find((item) => item.label === label || item.label === `${label}…`);
        if (!item) throw new Error(`The menu has no "${label}".`);
        item.click();
      }, label),
    title: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle()),
    requestClose: () =>
      app.evaluate(({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0].close())),
    async close() {
      // This fails if the app has ended already, which is as good.
      await app.evaluate(({ app }) => void setImmediate(() => app.exit())).catch(() => {});
      await app.close().catch(() => {});
      await exited;
    },
  };
}
