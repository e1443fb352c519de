// Builds the library, bundles the benchmark with it into one file, which can be copied to another machine, and runs it.
import { spawnSync } from 'node:child_process';
import { basename, dirname, resolve } from 'node:path';
import { build } from 'vite';
import './build-library.js';

const bundle = resolve(process.env.KUNAI_BENCH_BUNDLE ?? 'dist/bench/bench.mjs');
const built = (library) => resolve(process.env.KUNAI_DIST ?? 'dist', library, 'index.js');

await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  resolve: { alias: { 'kunai-vfx/three': built('three'), 'kunai-vfx': built('library') } },
  ssr: { noExternal: true, external: ['webgpu', 'playwright-core', 'vite'] },
  build: {
    ssr: 'test/bench/main.ts',
    outDir: dirname(bundle),
    emptyOutDir: false,
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: basename(bundle), codeSplitting: false } },
  },
});

process.exitCode = spawnSync(process.execPath, [bundle, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
