import { defineConfig, type Plugin } from 'vitest/config';
import { hasDisplay } from './main/server/display.ts';
import { workers } from './test/support/workers.ts';

// Software rendering is slow, so the limits are long.
const limits = { testTimeout: 180_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };
const common = { ...limits, maxWorkers: workers, setupFiles: ['test/support/seed.ts', 'test/support/own-display.ts'] };

// Each worker has a virtual display of its own, but a desktop has one keyboard for all its windows.
const inTurn = { maxWorkers: 1, sequence: { groupOrder: 1 } };

/** The library's build renames properties, so the tests that use only the game's API run on it too. */
const gameTests = [
  'test/modules/babylon/{culling,game,game-api,game-scenes,game-surface,handles,headless,nesting,parameters,spawn-trails}.test.ts',
  'test/modules/stack/stop-action.test.ts',
];
const onTheBuild: Plugin = {
  name: 'on-the-build',
  enforce: 'pre',
  load: (id) => (id.endsWith('/modules/index.ts') ? "export * from '../dist/library/index.js';" : undefined),
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    reporters: process.env.CI ? ['default', './test/support/no-skips-reporter.ts'] : ['default'],
    projects: [
      { test: { ...common, name: 'code', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'] } },
      {
        plugins: [onTheBuild],
        test: { ...common, name: 'built', include: gameTests, server: { deps: { external: [/dist\/library/] } } },
      },
      { test: { ...common, name: 'windows', include: ['test/e2e/**/*.test.ts'], ...(hasDisplay() && inTurn) } },
    ],
  },
});
