import { spawn } from 'node:child_process';
import { chromium, type Page } from 'playwright-core';
import { findChromium, softwareRenderingFlags } from '../../main/server/browsers';
import { cliScript, quietFlags, temporaryFolder } from './environment';

export interface RunningServer {
  url: string;
  /** What the command has printed. */
  output: string;
  /** Holds its `Kunai` folder. */
  profile: string;
  stop(): Promise<void>;
}

/** Runs `kunai ARGS` until it prints the editor's address. */
export function startServer(args: string[], env: object = {}): Promise<RunningServer> {
  const profile = temporaryFolder();
  const child = spawn(process.execPath, [cliScript, '--no-open', ...args], {
    env: { ...process.env, XDG_CONFIG_HOME: profile, APPDATA: profile, ...env },
  });
  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  let output = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      output += text;
      const url = /The editor is at (\S+)\n/.exec(output)?.[1];
      if (url) resolve({ url, output, profile, stop: () => (child.kill(), exited) });
    });
    void exited.then(() => reject(new Error(`kunai ended:\n${output}`)));
  });
}

export interface BrowserEditor {
  page: Page;
  url: string;
  /** Uncaught errors and `console.error` lines from the page. */
  errors: string[];
  /** Types a name or path into the file chooser that is on show, and presses Enter. */
  answerChooser(path: string): Promise<void>;
  close(): Promise<void>;
}

export async function answerChooser(page: Page, path: string): Promise<void> {
  const chooser = page.frameLocator('iframe');
  await chooser.getByRole('button', { name: '../' }).waitFor();
  await chooser.getByLabel('Name or path').fill(path);
  await chooser.getByLabel('Name or path').press('Enter');
}

/** Starts `kunai --browser FILE` and opens it in headless Chromium. */
export async function launchBrowserEditor({ file }: { file?: string } = {}): Promise<BrowserEditor> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...softwareRenderingFlags, ...quietFlags],
  });
  const server = await startServer(['--browser', ...(file ? [file] : [])]);
  const context = await browser.newContext({ viewport: { width: 1100, height: 700 } });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.url);
  return {
    page,
    url: server.url,
    errors,
    answerChooser: (path) => answerChooser(page, path),
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}
