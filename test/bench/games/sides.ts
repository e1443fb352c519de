/** Starts contenders, in Chromium or in Node, and gives one way to drive both. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import type { Rolldown } from 'vite';
import { findChromium } from '../../../main/server/browsers';
import { graphicsFlags } from '../../../main/server/graphics-flags';
import { distFolder, quietFlags } from '../../support/environment';
import type { Files } from './files';
import type { Player } from './player';

export interface Side {
  call<Name extends keyof Player>(
    method: Name,
    ...argument: Parameters<Player[Name]>
  ): Promise<Awaited<ReturnType<Player[Name]>>>;
  /** A command of the DevTools protocol. */
  inspect(method: string, parameters?: object): Promise<any>;
  /** The CPU time of a page's main thread, which other work on the machine disturbs little. */
  threadMilliseconds?(): Promise<number>;
  close(): Promise<unknown>;
}

async function buildPage(files: Files, released?: string) {
  const { build } = await import('vite');
  const library = join(distFolder, 'library/index.js');
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    resolve: {
      alias: {
        'kunai-vfx/three': join(distFolder, 'three/index.js'),
        'kunai-vfx': library,
        'kunai-released': released ? join(released, 'dist/library/index.js') : library,
      },
    },
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      reportCompressedSize: false,
      // The release's decoder of TGA files, which no load has.
      rolldownOptions: { input: resolve('test/bench/games/page.ts'), external: ['@lunapaint/tga-codec'] },
    },
  })) as Rolldown.RolldownOutput;
  for (const file of output) files.addFile(file.fileName, file.type === 'chunk' ? file.code : file.source);
  const script = `<script type="module" src="${output[0].fileName}"></script>`;
  return files.addFile('page.html', `<!doctype html><link rel="icon" href="data:,">${script}`);
}

export async function launchBrowser(files: Files, released?: string) {
  const { chromium } = await import('playwright-core');
  const [address, browser] = await Promise.all([
    buildPage(files, released),
    chromium.launch({ executablePath: findChromium(), args: [...graphicsFlags(), ...quietFlags] }),
  ]);

  async function open(isReleased: boolean): Promise<Side> {
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(address + (isReleased ? '?released' : ''));
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    return {
      async call(...call) {
        const result = await page.evaluate(
          async ([method, argument]: any) => (await (globalThis as any).player)[method](argument),
          call,
        );
        if (errors.length > 0) throw new Error(errors[0]);
        return result;
      },
      inspect: (method, parameters) => session.send(method as any, parameters),
      async threadMilliseconds() {
        const { metrics } = await session.send('Performance.getMetrics');
        return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
      },
      close: () => page.close(),
    };
  }
  return { open, version: browser.version(), close: () => browser.close() };
}

/** Runs the benchmark's own file again. The drivers' caches of shaders are off, as on a player's first run. */
export async function forkPlayer(width: number, height: number): Promise<Side> {
  const env = { ...process.env, __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' };
  const child = fork(process.argv[1], [width, height].map(String), { env });
  const exit = once(child, 'exit');
  const answer = async () => {
    const failure = exit.then(([code, signal]) =>
      Promise.reject(new Error(`A contender ended with ${code ?? signal}.`)),
    );
    const [[result]] = await Promise.race([once(child, 'message'), failure]);
    return result;
  };
  const ask = (...message: unknown[]) => (child.send(message), answer());
  await answer();
  return { call: ask, inspect: ask, close: () => (child.connected && child.disconnect(), exit) };
}
