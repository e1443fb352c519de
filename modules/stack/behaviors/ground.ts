/** Tests of a moving ball against the game's height field. Everything is in world space. */
import { type Address, lookup, repeat, Struct } from '../../../shaders/language/kernel';
import { lerp, reciprocal, saturate } from '../../../shaders/language/math';
import { type Bool, type Float, float, int } from '../../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../../shaders/language/vectors';
import { type HeightField, hole } from '../height-field';
import type { FeedContext } from '../module';
import { groundLookup } from '../slots';

/** A point's place in the grid is (point − `corner`) × `density`, up to `last`. With no height field, `last` is 0. */
const header = { corner: 0, density: 3, last: 5, steepest: 7 };
export const groundWords = 8;

/** A move is tested at the end of each of so many parts. */
const parts = 4;
/** Metres. A ball that is deeper in the ground than this is taken to be in a cave, or past its edge. */
const deepest = 1;
/** Metres that a sliding ball may sink until its next step, where it would otherwise use up its sweeps in a hollow. */
const slack = 4e-3;
const grip = 1e-3;

const words = new Float32Array(groundWords);

export function feedGround(field: HeightField | null | undefined, host: FeedContext): void {
  const { origin } = host;
  words.fill(0);
  if (field) {
    words[header.corner + 1] = -origin[1];
    words[header.last] = field.columns - 1;
    words[header.last + 1] = field.rows - 1;
    words[header.steepest] = field.steepest;
    for (let i = 0; i < 2; i++) {
      words[header.corner + 2 * i] = field.corner[i] - origin[2 * i];
      words[header.density + i] = 1 / field.spacing[i];
    }
  }
  host.writeAll(words);
}

interface Surface {
  /** Of the point, straight above the ground, or above the nearest of its edge. */
  height: Float;
  normal: Vec3;
  isHole: Bool;
  isWithin: Bool;
}

function surfaceUnder(at: Address, point: Vec3): Surface {
  const own = point.sub(at.load(point, header.corner));
  const [x, z] = [own.x, own.z].map((metres, i) => {
    const [density, last] = [at.float(header.density + i), at.float(header.last + i)];
    const place = metres.mul(density);
    // In whole numbers too, so that no NaN can read outside the table.
    const cell = place.max(0).min(last.sub(1)).toInt();
    const index = cell.greater(0).and(cell.less(last.toInt())).select(cell, int(0));
    const isWithin = place.atLeast(0).and(place.atMost(last)).and(last.greater(0));
    return { density, index, isWithin, count: last.toInt().add(1), share: saturate(place.sub(index.toFloat())) };
  });
  const near = lookup(groundLookup).plus(z.index.mul(x.count).add(x.index));
  const far = near.plus(x.count);
  const [a, b, c, d] = [near.float(0), near.float(1), far.float(0), far.float(1)];
  const isHole = a
    .min(b)
    .min(c.min(d))
    .less(hole / 2);
  const [low, high] = [lerp(a, b, x.share), lerp(c, d, x.share)];
  const slope = (rise: Float): Float => isHole.select(float(0), rise.neg());
  return {
    height: own.y.sub(lerp(low, high, z.share)),
    normal: vec3(
      slope(lerp(b.sub(a), d.sub(c), z.share).mul(x.density)),
      1,
      slope(high.sub(low).mul(z.density)),
    ).unit(),
    isHole,
    isWithin: x.isWithin.and(z.isWithin),
  };
}

/** From the ball to the ground, along its normal. Where there is none to meet, it is far. */
function gapAt(at: Address, point: Vec3, radius: Float): { gap: Float; normal: Vec3 } {
  const { height, normal, isHole, isWithin } = surfaceUnder(at, point);
  return { gap: isWithin.and(isHole.not()).select(height.mul(normal.y).sub(radius), float(1e6)), normal };
}

/** It never wrongly says no. */
export function isNearGround(at: Address, start: Vec3, move: Vec3, radius: Float): Bool {
  const { height, isHole } = surfaceUnder(at, start);
  const across = move.x.abs().add(move.z.abs()).add(radius).add(grip);
  const reach = at.float(header.steepest).mul(across).add(radius).add(grip).sub(move.y.min(0));
  return at
    .float(header.last)
    .greater(0)
    .and(isHole.or(height.atMost(reach)));
}

/** The share of the move at which the ball meets the ground, or 2. */
export function sweepGround(
  at: Address,
  start: Vec3,
  move: Vec3,
  radius: Float,
): { share: Float; normal: Vec3; depth: Float } {
  const first = gapAt(at, start, radius);
  const inward = move.dot(first.normal).neg();
  const presses = inward.greater(move.length().mul(1e-3)).or(inward.atLeast(0).and(first.gap.less(-2 * slack)));
  const isInside = first.gap.atMost(0).and(first.gap.greater(radius.add(deepest).neg()));
  const level = presses.not().and(first.gap.less(grip)).select(first.gap.min(0).sub(slack), float(0));

  const search = new Struct({ before: first.gap, share: float(2), isOpen: first.gap.greater(level) });
  const { share: crossing } = repeat(
    int(parts),
    search,
    ({ parts: { before } }, part) => {
      const from = part.toFloat().div(parts);
      const { gap } = gapAt(at, start.add(move.mul(from.add(1 / parts))), radius);
      // From beyond the edge it can come in far below.
      const crosses = gap.less(level).and(before.less(1e5).or(gap.greater(radius.add(deepest).neg())));
      const share = from.add(saturate(before.sub(level).mul(reciprocal(before.sub(gap)))).div(parts));
      return new Struct({ before: gap, share: crosses.select(share, float(2)), isOpen: gap.atLeast(level) });
    },
    (state) => state.parts.isOpen,
  ).parts;
  const isPressed = isInside.and(presses);
  const share = isPressed.select(float(0), first.gap.greater(radius.add(deepest).neg()).select(crossing, float(2)));
  const met = gapAt(at, start.add(move.mul(share.min(1))), radius);
  const touches = met.gap.less(1e5).and(share.atMost(1));
  return { share: touches.select(share, float(2)), normal: met.normal, depth: met.gap.neg().max(0) };
}
