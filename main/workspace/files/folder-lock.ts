import { rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { ageOf, clearLeftovers, temporaryPath } from './temporary';

/** An older claim is of a process that hangs, or whose id another has taken. */
const longestClaim = 60_000;

async function hasRival(folder: string, claim: string): Promise<boolean> {
  const others = (await clearLeftovers(folder)).filter((path) => path.endsWith('.lock') && path !== claim);
  return (await Promise.all(others.map(ageOf))).some((age) => age < longestClaim);
}

/**
 * Runs `work` while no other Kunai writes in the folder. Each writer puts down a claim and then looks for others, so of
 * two that come at once at least one sees the other and steps back. A dead one's claim needs no breaking.
 */
export async function withFolderLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const claim = temporaryPath(folder, 'lock');
    const forget = onExit(() => rmSync(claim, { force: true }));
    try {
      await writeFile(claim, '', { flag: 'wx' });
      if (!(await hasRival(folder, claim))) return await work();
    } finally {
      await rm(claim, { force: true }).catch(() => undefined);
      forget();
    }
    await setTimeout(5 + 45 * Math.random());
  }
}
