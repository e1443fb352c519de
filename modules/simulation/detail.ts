/** How an effect thins and fades with its distance from the camera. */
import { memoized } from '../base/memoized';
import type { Effect } from '../format/effect';

/** The share of the cull distance over which an effect fades out. */
const fadingShare = 0.1;

const nearestFirst = memoized((levels: Effect['detailLevels']) => levels.toSorted((a, b) => a.distance - b.distance));

/** The share of its emission that is left. It runs straight from level to level, and from 1 at the camera. */
export function detailAt({ detailLevels }: Effect, distance: number): number {
  if (detailLevels.length === 0) return 1;
  const levels = nearestFirst(detailLevels);
  for (let i = 0; i < levels.length; i++) {
    const { distance: far, emission } = levels[i];
    if (distance >= far) continue;
    const near = i > 0 ? levels[i - 1].distance : 0;
    const before = i > 0 ? levels[i - 1].emission : 1;
    return before + ((emission - before) * (distance - near)) / (far - near);
  }
  return levels[levels.length - 1].emission;
}

/** Multiplies alpha. At 0 the effect is culled. */
export function fadeAt({ cullDistance }: Effect, distance: number): number {
  return cullDistance === 0 ? 1 : Math.min(Math.max((1 - distance / cullDistance) / fadingShare, 0), 1);
}
