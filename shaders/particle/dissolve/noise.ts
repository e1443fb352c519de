/** Hashing with integers gives the host and every GPU the same pattern. */
import { mixHighBits } from '../../language/hash';
import { repeat } from '../../language/kernel';
import { lerp, saturate, tanh } from '../../language/math';
import { float, type Float, int } from '../../language/scalars';
import { vec3, type Vec3 } from '../../language/vectors';

const strides = [0x8da6b343, 0xd8163841, 0xcb1ab31f];

/** Gradient noise. It loops over the corners of its cell, which keeps the shader short and quick to compile. */
export function noiseOctave(point: Vec3): Float {
  const cell = point.floor();
  const within = point.sub(cell);
  const eased = within.mul(within).mul(within.mul(-2).add(3));
  const rest = eased.map((share) => float(1).sub(share));
  const first = cell.parts.map((part, axis) => part.toInt().mul(strides[axis])).reduce((sum, part) => sum.add(part));
  return repeat(int(8), float(0), (sum, i) => {
    const sides = [i, i.shiftRight(1), i.shiftRight(2)].map((bits) => bits.and(1));
    const corner = point.map((_, axis) => sides[axis].toFloat());
    const hash = mixHighBits(sides.reduce((total, side, axis) => total.add(side.mul(strides[axis])), first));
    const gradient = point
      .map((_, axis) =>
        hash
          .shiftRight(24 - 8 * axis)
          .and(255)
          .toFloat(),
      )
      .mul(1 / 127.5)
      .sub(1);
    const { x, y, z } = corner.map((side, axis) => lerp(rest.parts[axis], eased.parts[axis], side));
    return sum.add(
      x
        .mul(y)
        .mul(z)
        .mul(gradient.dot(within.sub(corner))),
    );
  });
}

/** Spread evenly from 0 to 1, with about one blotch to a unit. For a flat pattern, hold one coordinate still. */
export function dissolveNoise(point: Vec3): Float {
  const { x, y, z } = point;
  const sum = noiseOctave(point.add(0.37))
    .add(noiseOctave(vec3(y, z, x).mul(2.13).add(5.71)).mul(0.5))
    .add(noiseOctave(vec3(z, x, y).mul(4.37).add(11.19)).mul(0.25));
  // The sum is bell-shaped, and this is close to the bell's integral.
  return saturate(tanh(sum.mul(3.8)).mul(0.51).add(0.5));
}
