/** Picks a place on the surface in the table. Every index is clamped or found within the table's own counts. */
import { type Address, Struct, repeat } from '../../../shaders/language/kernel';
import { reciprocal, saturate } from '../../../shaders/language/math';
import { type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4, type Vec4 } from '../../../shaders/language/vectors';
import type { BirthContext } from '../module';
import type { ShapeInputs } from './fields';
import { fromWorld } from './from-world';
import type { Random, Sample } from './sample';
import { cornersPerElement, header, vertex } from './table-layout';

interface Corner {
  readonly index: Int;
  readonly weight: Float;
}

/** The last edge or triangle that starts at or before `share`, by bisection. */
function findElement(table: Address, starts: Address, share: Float): Int {
  const whole = new Struct({ low: int(0), high: table.int(header.count) });
  return repeat(table.int(header.searchSteps), whole, ({ parts: { low, high } }) => {
    const middle = low.add(high).shiftRight(1);
    const started = starts.plus(middle).float().atMost(share);
    return started.select(new Struct({ low: middle, high }), new Struct({ low, high: middle }));
  }).parts.low;
}

function pickCorners(
  { meshShapeType, meshSpawnMode }: ShapeInputs,
  table: Address,
  share: Float,
  random: Random,
): Corner[] {
  if (meshShapeType === 'vertex') {
    const count = table.int(header.count);
    return [{ index: share.mul(count.toFloat()).toInt().max(0).min(count.sub(1)), weight: float(1) }];
  }
  const starts = table.plus(table.int(header.starts));
  const element = findElement(table, starts, share);
  const corners = table.plus(table.int(header.corners).add(element.mul(cornersPerElement[meshShapeType])));
  const weighted = (...weights: Float[]): Corner[] => weights.map((weight, i) => ({ index: corners.int(i), weight }));
  if (meshShapeType === 'triangle') {
    // A triangle widens evenly from its first corner, so the square of the distance from there is uniform.
    const reach = random('radius').sqrt();
    return weighted(float(1).sub(reach), reach.mul(float(1).sub(random('y'))), reach.mul(random('y')));
  }
  const [from, to] = [0, 1].map((word) => starts.plus(element).float(word));
  const along = meshSpawnMode === 'random' ? random('y') : saturate(share.sub(from).mul(reciprocal(to.sub(from))));
  return weighted(float(1).sub(along), along);
}

/** `share` is the share of the way through the vertices, the length or the area. */
function sampleSurface(shape: ShapeInputs, table: Address, share: Float, random: Random): Sample {
  const corners = pickCorners(shape, table, share, random);
  const vertices = table.plus(table.int(header.vertices));
  const blended = (word: number): Float =>
    corners
      .map(({ index, weight }) => vertices.plus(index.mul(vertex.words)).float(word).mul(weight))
      .reduce((sum, part) => sum.add(part));
  const blendedVector = <T extends Vec3 | Vec4>(like: T, word: number): T => like.map((_, i) => blended(word + i)) as T;
  const normal = blendedVector(broadcast(0), vertex.normal);
  return {
    position: blendedVector(broadcast(0), vertex.position),
    direction: normal
      .dot(normal)
      .greater(1e-12)
      .select(normal.unit(), vec3(0, 0, 1)),
    uv: vec3(blended(vertex.uv), blended(vertex.uv + 1), 0),
    color: shape.useMeshColors ? blendedVector(vec4(broadcast(0), 0), vertex.color) : undefined,
  };
}

/** With the shape that places the sample. A game's own meshes are where they are, whatever the shape's transform. */
export function sampleMesh(shape: ShapeInputs, share: Float, context: BirthContext): [ShapeInputs, Sample] {
  const own = sampleSurface(shape, context.table, share, context.random);
  const ofGame = fromWorld(own, context);
  const isInWorld = context.table.int(header.isInWorld).greater(0);
  const unless = (value: Vec3, otherwise: Vec3): Vec3 => isInWorld.select(otherwise, value);
  return [
    {
      ...shape,
      position: unless(shape.position, broadcast(0)),
      rotation: unless(shape.rotation, broadcast(0)),
      scale: unless(shape.scale, broadcast(1)),
    },
    { ...own, position: unless(own.position, ofGame.position), direction: unless(own.direction, ofGame.direction) },
  ];
}
