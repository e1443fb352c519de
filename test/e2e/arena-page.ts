import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';
import type { Game } from '../../examples/arena/game';
import { findChromium, softwareRenderingFlags } from '../../main/server/browsers';
import { projectFolder, quietFlags, temporaryFolder } from '../support/environment';

export const arenaFolder = join(projectFolder, 'examples/arena');

/** Small, since every pixel is drawn in software. */
const viewport = { width: 320, height: 180 };
/** The runtime plays a longer frame late. */
const longestFrameSeconds = 0.25;

export async function serveArena() {
  const config = { root: arenaFolder, logLevel: 'error', build: { outDir: temporaryFolder(), minify: false } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}

/** The example game in Chromium, worked by mouse, with its clock in the test's hands. */
export class ArenaPage {
  /** Errors, Babylon's and Kunai's warnings, and requests to other servers. */
  readonly problems: string[] = [];

  private constructor(readonly page: Page) {}

  static async open(url: string, api: 'WebGPU' | 'WebGL2'): Promise<ArenaPage> {
    const args = [...softwareRenderingFlags, ...quietFlags];
    const browser = await chromium.launch({ executablePath: findChromium(), args });
    const arena = new ArenaPage(await browser.newPage({ viewport }));
    const { page, problems } = arena;
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      const isWarning = message.type() === 'warning' && !message.text().includes('Performance');
      if (isWarning || message.type() === 'error') problems.push(message.text());
    });
    await page.route(
      ({ href }) => href.startsWith('http') && !href.startsWith(url),
      (route) => (problems.push(route.request().url()), route.abort()),
    );
    await page.goto(api === 'WebGL2' ? `${url}?webgl2` : url);
    await page.waitForFunction(() => 'game' in window, null, { timeout: 240_000 });
    await arena.inGame(({ scene }) => scene.getEngine().stopRenderLoop());
    return arena;
  }

  async inGame<Result>(action: (game: Game) => Result): Promise<Awaited<Result>> {
    return (await this.page.evaluateHandle<Game>('game')).evaluate(action) as Promise<Awaited<Result>>;
  }

  click({ x, y }: { x: number; y: number }): Promise<void> {
    return this.page.mouse.click(x * viewport.width, y * viewport.height);
  }

  /** Plays in as few frames as it can, and gives the last. */
  async play(seconds: number): Promise<PNG> {
    const frames = Math.ceil(seconds / longestFrameSeconds);
    const url = await this.page.evaluate(
      async ([frames, seconds]) => {
        const { scene } = (window as any).game as Game;
        const engine = scene.getEngine();
        engine.getDeltaTime = () => (1000 * seconds) / frames;
        for (let frame = 0; frame < frames; frame++) {
          await scene.whenReadyAsync();
          await new Promise(requestAnimationFrame);
          engine.beginFrame();
          scene.render();
          engine.endFrame();
        }
        return engine.getRenderingCanvas()!.toDataURL();
      },
      [frames, seconds],
    );
    return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  }

  close(): Promise<void> {
    return this.page.context().browser()!.close();
  }
}
