import { defineConfig } from 'vitest/config';

// These write into docs/, so `npm test` leaves them out.
export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    include: ['test/docs/screenshots.ts'],
    testTimeout: 600_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
