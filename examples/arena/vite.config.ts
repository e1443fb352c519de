import { execFileSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { defineConfig } from 'vite';

const at = (path: string): string => resolve(import.meta.dirname, path);

const effects = [
  'effects/hit.vfx',
  'effects/fireflies.vfx',
  '../../assets/presets/burn.vfx',
  '../../assets/presets/campfire.vfx',
];

/** Where Kunai is an installed package, this is `npx kunai export …`. */
function exportBundles(): void {
  for (const effect of effects) {
    const words = ['export', at(effect), '--to', 'bundle', '--out', at(`bundles/${basename(effect)}b`), '--force'];
    execFileSync(process.execPath, [at('../../dist/main/cli.js'), ...words]);
  }
}

export default defineConfig({
  base: './',
  plugins: [{ name: 'export-bundles', buildStart: exportBundles }],
  build: { chunkSizeWarningLimit: Infinity },
});
