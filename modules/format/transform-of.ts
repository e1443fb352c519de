import { limits } from '../base/limits';
import type { Pose } from '../base/pose';
import type { Vector3 } from '../fields/values';
import type { Transform } from './effect';

/** The digits that a 32-bit float holds. */
const tidy = (value: number): number => Number(value.toPrecision(7));

/** Undoes `Pose.of`. A skew is lost. */
export function transformOf(pose: Pose): Transform {
  const vector = (values: Iterable<number>, round: (value: number) => number): Vector3 => {
    const [x, y, z] = [...values].map(
      (value) => round(Math.min(Math.max(value, -limits.magnitude), limits.magnitude)) || 0,
    );
    return [x, y, z];
  };
  const level = Math.hypot(pose.axisPart(0, 1), pose.axisPart(1, 1));
  const pitch = Math.atan2(-pose.axisPart(2, 1), level);
  // Pointing straight up or down, the turns about Y and Z are one.
  const angles =
    level < 1e-5
      ? [pitch, Math.atan2(-pose.axisPart(0, 2), pose.axisPart(0, 0)), 0]
      : [
          pitch,
          Math.atan2(pose.axisPart(2, 0), pose.axisPart(2, 2)),
          Math.atan2(pose.axisPart(0, 1), pose.axisPart(1, 1)),
        ];
  return {
    position: vector(pose.values.subarray(0, 3), (value) => tidy(Number(value.toFixed(9)))),
    rotation: vector(angles, (angle) => Number(((angle * 180) / Math.PI).toFixed(4))),
    scale: vector(pose.values.subarray(7), tidy),
  };
}
