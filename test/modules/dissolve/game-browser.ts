import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { findChromium, softwareRenderingFlags } from '../../../main/server/browsers';
import { projectFolder, quietFlags, sharedFolder, temporaryFolder } from '../../support/environment';

/** Gives a test file `game-page.ts` in one browser, and fails any test in which the page logs an error or a warning. */
export function useGamePage(files: Record<string, Uint8Array> = {}, input = join(import.meta.dirname, 'game-page.ts')) {
  const outDir = temporaryFolder();
  const folders = [outDir, join(projectFolder, 'assets/models'), join(sharedFolder, 'models')];
  const requested: string[] = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://localhost');
    const name = basename(pathname);
    const file = folders.map((folder) => join(folder, name)).find(existsSync);
    requested.push(name);
    // Babylon fetches its decoders from its own site, unless told otherwise.
    response.setHeader('Content-Security-Policy', "default-src 'self' blob: data: 'unsafe-eval' 'unsafe-inline'");
    if (name === '')
      return void response.end(
        '<!doctype html><link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
      );
    if (name.endsWith('.wasm')) response.setHeader('Content-Type', 'application/wasm');
    if (name.endsWith('.js')) response.setHeader('Content-Type', 'text/javascript');
    response.end(
      name === 'effect.vfx' ? decodeURIComponent(search.slice(1)) : (files[name] ?? (file && readFileSync(file))),
    );
  });
  const complaints: string[] = [];
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    const output = { entryFileNames: 'game.js', chunkFileNames: '[name]-[hash].js' };
    await build({
      configFile: false,
      logLevel: 'error',
      publicDir: false,
      build: { outDir, minify: false, modulePreload: false, rolldownOptions: { input, output } },
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: [...softwareRenderingFlags, ...quietFlags],
    });
    page = await browser.newPage();
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      const isComplaint = ['error', 'warning'].includes(message.type()) && !message.text().includes('GPU stall');
      if (isComplaint) complaints.push(message.text());
    });
    await page.goto(`http://127.0.0.1:${(server.address() as any).port}/`);
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser.close();
    server.close();
  });
  return { page: () => page, requested, complaints };
}
