import { defineConfig } from 'vitest/config';

/** What needs no build, browser or GPU. Cases in these files that do need one are skipped, by `support/tier.ts`. */
export default defineConfig({
  test: {
    include: [
      'test/{renderer,shaders/language,tools}/**/*.test.ts',
      'test/modules/{assets,authoring,base,fields,format,runtime,simulation,stack}/**/*.test.ts',
    ],
    // These run the commands, need an engine on a GPU, or read every preset or sample file.
    exclude: ['**/{bake,ship-check,stop-action,bundle,real-prefabs}.test.ts'],
    env: { KUNAI_TIER: 'quick' },
    globalSetup: 'test/support/temporary-folder.ts',
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 60_000,
    // Importing the source again for each file would take longer than the tests.
    isolate: false,
    maxWorkers: '100%',
  },
});
