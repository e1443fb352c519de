import { defineConfig } from 'vitest/config';
import { hasDisplay } from './main/server/display.ts';
import { workers } from './test/support/workers.ts';

// Software rendering is slow, so the limits are long.
const limits = { testTimeout: 180_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };
const common = { ...limits, maxWorkers: workers, setupFiles: ['test/support/seed.ts', 'test/support/own-display.ts'] };

// Each worker has a virtual display of its own, but a desktop has one keyboard for all its windows.
const inTurn = { maxWorkers: 1, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    reporters: process.env.CI ? ['default', './test/support/no-skips-reporter.ts'] : ['default'],
    projects: [
      { test: { ...common, name: 'code', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'] } },
      { test: { ...common, name: 'windows', include: ['test/e2e/**/*.test.ts'], ...(hasDisplay() && inTurn) } },
    ],
  },
});
