/** Draws docs/images/battle.jpg: the example's battle, after the number of seconds that follows the command. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import type { startBattle } from '../../examples/arena/battle';
import { findChromium } from '../../main/server/browsers';

type Battle = Awaited<ReturnType<typeof startBattle>>;

/** Runs in the page. In software a frame takes seconds, so only the one that is kept is drawn. */
function skipDraws(): void {
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...words: unknown[]) => void>;
  for (const name of [
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
    'clear',
    'blitFramebuffer',
  ]) {
    const draw = gl[name];
    gl[name] = function (...words) {
      // Babylon.js draws some of its own textures while the game loads.
      if ('isDrawing' in window || !('game' in window)) draw.apply(this, words);
    };
  }
}

/** So does this. */
async function playAndDraw({ scene }: Battle, seconds: number): Promise<string> {
  const engine = scene.getEngine();
  engine.stopRenderLoop();
  engine.getDeltaTime = () => 200;
  for (let framesLeft = Math.round(5 * seconds); framesLeft > 0; framesLeft--) {
    if (framesLeft === 2) engine.setSize(1600, 900);
    if (framesLeft === 1) Object.assign(window, { isDrawing: true });
    await new Promise((resolve) => setTimeout(resolve));
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  return engine.getRenderingCanvas()!.toDataURL('image/jpeg', 0.86);
}

const outDir = await mkdtemp(join(tmpdir(), 'kunai-battle-'));
const config = { root: 'examples/arena', logLevel: 'warn', build: { outDir, emptyOutDir: true } } as const;
await build(config);
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const args = ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-gpu-watchdog'];
const browser = await chromium.launch({ executablePath: findChromium(), args });
try {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  page.on('pageerror', console.error);
  await page.addInitScript(skipDraws);
  await page.goto(`${server.resolvedUrls!.local[0]}?battle&webgl2`);
  const battle = await page.waitForFunction<Battle>('window.game', null, { timeout: 240_000, polling: 50 });
  const url = await battle.evaluate(playAndDraw, Number(process.argv[2] ?? 7.4));
  await writeFile('docs/images/battle.jpg', Buffer.from(url.split(',')[1], 'base64'));
} finally {
  await Promise.all([browser.close(), server.close(), rm(outDir, { recursive: true })]);
}
