import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, type InlineConfig } from 'vite';
import { afterAll } from 'vitest';
import { distFolder } from './environment';
import type { GameScene } from './game-page/game-page';
import { usePictures } from './pictures';

/** As `usePictures`, in a game's own scene and not on the editor's stage. */
export function useGamePictures<Extra = GameScene>(page = 'game-page', config: InlineConfig = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kunai-game-'));
  const root = join(import.meta.dirname, page);
  afterAll(() => rmSync(folder, { recursive: true }));
  return usePictures<Extra>(async () => {
    const rolldownOptions = { input: join(root, 'tools/capture/index.html') };
    await build({
      ...config,
      root,
      base: './',
      configFile: false,
      logLevel: 'error',
      build: { outDir: join(folder, 'pages'), minify: false, rolldownOptions },
    });
    cpSync(join(distFolder, 'main'), join(folder, 'main'), { recursive: true });
    cpSync(join(import.meta.dirname, '../../package.json'), join(folder, 'package.json'));
    return folder;
  });
}
