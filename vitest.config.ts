import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Software rendering takes every core, so files run one at a time and get long limits.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    reporters: process.env.CI ? ['default', './test/support/no-skips-reporter.ts'] : ['default'],
  },
});
