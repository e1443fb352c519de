import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/environment';

export const debuggingFlag = '--remote-debugging-port=0';

/** Runs a command that starts the app with `debuggingFlag`, until the test ends. Hardened fuses stop Playwright's launcher. */
export async function attachToEditor(command: string, args: string[], { cwd, env = process.env }: SpawnOptions = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...env, XDG_CONFIG_HOME: temporaryFolder() },
    detached: true,
  });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
    await closed;
  });

  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/DevTools listening on \S+\n/);
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(output)![0]);
  onTestFinished(() => browser.close());
  const [context] = browser.contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // Small, since every pixel is drawn in software.
  await page.setViewportSize({ width: 900, height: 560 });
  const alive = async () => Number((await page.locator('.alive').textContent())!.replaceAll(',', ''));
  return { page, errors, alive };
}
