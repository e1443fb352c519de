/**
 * A beam is a quad for each segment, and a disc at either end that opens as it turns toward the camera. Its record has
 * the directions `into` and `outOf` each point. The parts of a segment's far end have the prefix `head`.
 */
import { cos, round, saturate, sin, smoothstep } from '../../language/math';
import { type Float, float } from '../../language/scalars';
import { vec2, vec3, type Vec3, type Vec4 } from '../../language/vectors';
import { directionInView, perspective, pointInView, projection, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { bulgeNormal, linearColor } from './placement';

/** Each is one quad, drawn as two triangles of a fan. The first half of them lie beyond the beam's end. */
export const capSectors = 6;

/** The cosine of the sharpest turn that is mitred. Past it the strip folds over, as a paper one would. */
const sharpestMitre = -0.5;

/** Unlike `sightThrough`, it does not turn round behind the camera, where a long segment would then twist. */
const sightTo = (point: Vec3): Vec3 => unitOr(point.mul(projection[2].w), vec3(0, 0, 1));

const sideOf = (direction: Vec3, sight: Vec3): Vec3 => unitOr(sight.cross(direction), vec3(0, 1, 0));

/** From the centre to an edge, for a width of 2. Both segments at a joint get this line, and keep their whole width. */
function jointEdge(before: Vec3, after: Vec3): Vec3 {
  const other = before.dot(after).less(sharpestMitre).select(after.mul(-1), after);
  return before.add(other).div(before.dot(other).add(1));
}

interface Offset {
  /** From the centre, for a width of 1. */
  readonly outward: Vec3;
  readonly v: Float;
  readonly alpha: Float;
}

/** A cap's record has a negative width. `outOf` holds its sector, and 1 at the beam's start or −1 at its end. */
function capOffset({ position, parts }: Vertex, center: Vec3, direction: Vec3): Offset {
  const sight = sightTo(center);
  const side = sideOf(direction, sight);
  const sector = round(parts.outOf.x.mul(capSectors));
  const isRight = position.x.greater(0);
  const isTop = position.y.greater(0);
  const rimPoint = isRight.select(isTop.toFloat(), float(2));
  const turns = sector.add(rimPoint.mul(0.5)).div(capSectors);
  const depth = smoothstep(0.7, 0.98, direction.dot(sight).abs());
  const beyond = sight.cross(side).mul(parts.outOf.y.mul(depth));
  // The strip covers the inner half of the disc, until the camera looks down the inside of the beam.
  const radiiOffAxis = center.cross(direction).length().div(parts.width.x.mul(-0.5).max(1e-9));
  const alpha = sector.less(capSectors / 2).select(float(1), saturate(float(2).sub(radiiOffAxis)).mul(perspective));
  const radius = isRight.or(isTop).and(alpha.greater(0)).select(float(0.5), float(0));
  return {
    outward: side
      .mul(cos(turns))
      .add(beyond.mul(sin(turns)))
      .mul(radius),
    v: radius.add(0.5),
    alpha,
  };
}

export function beamCorner(vertex: Vertex): Corner {
  const { position, parts } = vertex;
  const isCap = parts.width.x.less(0);
  const isHead = position.x.greater(0).and(isCap.not());
  const atEnd = (name: string): Vec4 => isHead.select(parts[`head ${name}`], parts[name]);
  const center = pointInView(atEnd('place').xyz);
  const sight = sightTo(center);
  const [into, outOf] = ['into', 'outOf'].map((name) => directionInView(atEnd(name).xyz).unit());
  const edge = jointEdge(sideOf(into, sight), sideOf(outOf, sight));
  // Each segment keeps its left edge on its own left, and so never crosses itself.
  const own = sight.cross(directionInView(parts['head place'].xyz.sub(parts.place.xyz)));
  const cap = capOffset(vertex, center, into);
  const outward = isCap.select(cap.outward, edge.mul(edge.dot(own).less(0).select(position.y.neg(), position.y)));
  const color = linearColor(atEnd('tint'));
  return {
    point: center.add(outward.mul(atEnd('width').x.abs())),
    normal: bulgeNormal(outward, center),
    texturePoint: vec2(atEnd('u').x, isCap.select(cap.v, position.y.add(0.5))),
    color: color.map((part, i) => (i < 3 ? part : part.mul(isCap.select(cap.alpha, float(1))))),
  };
}
