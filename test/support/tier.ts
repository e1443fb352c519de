import { TestRunner } from 'vitest';

/** `npm run test:quick` starts no browser and no GPU. */
export const isQuick = process.env.KUNAI_TIER === 'quick';

/** For whatever needs either: the quick tier skips the test that is running. */
export function leaveOutOfQuickTier() {
  if (isQuick) TestRunner.getCurrentTest()!.context.skip();
}
