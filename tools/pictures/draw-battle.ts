/** Draws docs/images/battle.webp: a loop of the example's battle, from the second that follows the command. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import type { startBattle } from '../../examples/arena/battle';
import { findChromium } from '../../main/server/browsers';
import { animatedWebp } from './animated-webp';

type Battle = Awaited<ReturnType<typeof startBattle>>;

/** The last `overlap` frames fade into the first ones, so that it loops with no cut. */
const clip = {
  width: 896,
  height: 504,
  fps: 15,
  frames: 36,
  overlap: 3,
  quality: 0.66,
  start: Number(process.argv[2] ?? 7),
};

/** Runs in the page. In software a frame takes seconds, so only those that are kept are drawn. */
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
async function playAndDraw(
  { scene }: Battle,
  { width, height, fps, frames, overlap, quality, start }: typeof clip,
): Promise<string[]> {
  const engine = scene.getEngine();
  const play = async (milliseconds: number): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve));
    engine.getDeltaTime = () => milliseconds;
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  engine.stopRenderLoop();
  engine.setSize(width, height);
  for (let frame = 0; frame < 5 * start; frame++) await play(200);

  Object.assign(window, { isDrawing: true });
  const pictures = Array.from({ length: frames }, () =>
    Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
      alpha: false,
      willReadFrequently: true,
    })!,
  );
  for (let frame = 0; frame < frames + overlap; frame++) {
    await play(1000 / fps);
    const picture = pictures[frame % frames];
    picture.globalAlpha = frame < frames ? 1 : (frames + overlap - frame) / (overlap + 1);
    picture.drawImage(engine.getRenderingCanvas()!, 0, 0);
    console.info(`Drew frame ${frame + 1} of ${frames + overlap}`);
  }
  // A viewer that shows no animation shows the first frame, which so must be a clear one.
  return [...pictures.slice(overlap), ...pictures.slice(0, overlap)].map(({ canvas }) =>
    canvas.toDataURL('image/webp', quality),
  );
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
  page.on('console', (message) => message.type() === 'info' && console.log(message.text()));
  await page.addInitScript(skipDraws);
  await page.goto(`${server.resolvedUrls!.local[0]}?battle&webgl2`);
  const battle = await page.waitForFunction<Battle>('window.game', null, { timeout: 240_000, polling: 50 });
  const stills = (await battle.evaluate(playAndDraw, clip)).map((url) => Buffer.from(url.split(',')[1], 'base64'));
  await writeFile('docs/images/battle.webp', animatedWebp(stills, clip.width, clip.height, clip.fps));
} finally {
  await Promise.all([browser.close(), server.close(), rm(outDir, { recursive: true })]);
}
