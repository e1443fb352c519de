/** Where colliders and force fields stand, and whether they have jumped. */
import { memoized } from '../base/memoized';
import { Pose } from '../base/pose';
import type { Collider, Placeable } from './world';

/** In metres and radians a second. Anything faster has been put somewhere else, and has not passed what lies between. */
const fastest = { move: 100, turn: 20 * Math.PI };

/** Between their centres, and between their scales, which for a collider's own pose are its extents. */
export function apart(a: Pose, b: Pose): number {
  let grown = 0;
  for (let i = 7; i < 10; i++) grown = Math.max(grown, Math.abs(a.values[i] - b.values[i]));
  return a.distanceTo(b) + grown;
}

export function isJump(from: Pose, to: Pose, seconds: number): boolean {
  let dot = 0;
  for (let i = 3; i < 7; i++) dot += from.values[i] * to.values[i];
  const turn = Math.abs(dot) < 1 ? 2 * Math.acos(Math.abs(dot)) : 0;
  return apart(from, to) > fastest.move * seconds || turn > fastest.turn * seconds;
}

/** Never changed. */
export const poseOf = memoized(({ position, rotation }: Placeable) =>
  Pose.of({ position, rotation, scale: [1, 1, 1] }),
);

/** How far it reaches from its centre along each of its axes. */
export const extentsOf = memoized(({ shape, size, radius, height }: Collider): readonly [number, number, number] =>
  shape === 'box'
    ? [size[0] / 2, size[1] / 2, size[2] / 2]
    : [radius, shape === 'capsule' ? height / 2 : radius, radius],
);

/** Its scale is the collider's extents, so that a path between two of these changes its size too. Never changed. */
export const sizedPoseOf = memoized((collider: Collider) => Pose.of({ ...collider, scale: extentsOf(collider) }));
