import { defineConfig } from 'vitest/config';

// Software rendering is slow, so the limits are long.
const limits = { testTimeout: 180_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };
const common = { ...limits, setupFiles: ['test/support/seed.ts'] };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    reporters: process.env.CI ? ['default', './test/support/no-skips-reporter.ts'] : ['default'],
    projects: [
      // Most of their time goes on compiling shaders, which takes one core each.
      { test: { ...common, name: 'code', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'], maxWorkers: 2 } },
      // Windows on one display would take the keyboard from each other.
      {
        test: {
          ...common,
          name: 'windows',
          include: ['test/e2e/**/*.test.ts'],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
