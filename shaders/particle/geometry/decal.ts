/**
 * A picture that is projected along a box's Z onto whatever solid thing lies in the box. Its geometry is a quad that
 * covers the box on screen, at the box's nearest depth. So it needs no culling and no depth test of its own, shares a draw
 * with billboards, and works from inside the box.
 */
import { reciprocal, sign, smoothstep } from '../../language/math';
import { againstAxes } from '../../language/rotations';
import { float, type Float } from '../../language/scalars';
import { vec2, type Vec2, vec3, type Vec3, vec4 } from '../../language/vectors';
import { eyesApart, perspective, projection, viewport } from '../scene';
import type { Corner, Shading, Vertex } from '../shading';
import { alignments } from './axes';
import { linearColor, placementOf } from './placement';

export interface DecalValues {
  readonly pivot: Vec3;
  /** The cosines of the slopes at which it is whole, and gone. Without them it lies flat, and is not projected. */
  readonly facing?: Vec2;
}

/** 1 if the camera looks along +Z, and −1 if not: the side of a point that lies between its planes. */
function forwardSign(): Float {
  const [, , ofDepth, ofOne] = projection;
  return sign(ofOne.z.sub(ofOne.w.mul(0.5)).mul(ofDepth.w.mul(0.5).sub(ofDepth.z)));
}

/** How the line of sight through a point moves for each metre of depth. */
function rayThrough(point: Vec3, eyeOffset: Float | undefined): Vec3 {
  const fromEye = point.sub(vec3(eyeOffset ?? 0, 0, 0)).div(point.z.abs());
  return fromEye.mul(vec3(perspective, perspective, 1));
}

/** The corner of the quad, of those that `side` tells apart by its signs. */
function coveringPoint(center: Vec3, edges: readonly Vec3[], side: Vec2, hasTwoEyes: boolean): Vec3 {
  const forward = forwardSign();
  const near = viewport.z.max(1e-3).mul(1.01);
  const reach = edges.map((edge) => edge.abs().mul(0.5)).reduce((sum, half) => sum.add(half));
  const [nearest, farthest] = [-1, 1].map((way) => center.z.mul(forward).add(reach.z.mul(way)));
  const depth = nearest.max(near);
  /** How far out a point is toward `side`, as it is seen on the quad. */
  const seen = (out: Vec2, from: Float): Vec2 =>
    out.mul(perspective.greater(0).select(depth.div(from.max(depth)), float(1)));
  const ofCorners = Array.from({ length: 8 }, (_, i) =>
    edges.reduce((point, edge, axis) => point.add(edge.mul(((i >> axis) & 1) - 0.5)), center),
  )
    .map(({ xy, z }) => seen(xy.mul(side), z.mul(forward)))
    .reduce((most, out) => most.max(out));
  // Corners behind the near plane say nothing of where their edges cross it.
  const widest = center.xy.mul(side).add(reach.xy);
  const out = nearest.less(near).select(widest.max(seen(widest, farthest)), ofCorners);
  // A quad of thousands of screens would be interpolated coarsely.
  const fewScreens = vec2(projection[0].x, projection[1].y).map((scale) => depth.mul(4).div(scale.abs()));
  const held = perspective.greater(0).select(out.min(fewScreens).max(fewScreens.mul(-1)), out);
  const { x, y } = held.add(hasTwoEyes ? vec2(eyesApart().abs(), 0) : 0).mul(side);
  return farthest.greater(near).select(vec3(x, y, depth.mul(forward)), center);
}

export function decalCorner({ pivot, facing }: DecalValues, vertex: Vertex): Corner {
  const { origin, size, turned } = placementOf(vertex, alignments.world);
  const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map(turned);
  const center = origin.add(turned(pivot.mul(size.abs())));
  const up = axes[2].mul(size.z.neg());
  const color = linearColor(vertex.parts.tint);
  const { position, eyeOffset } = vertex;
  if (!facing) {
    const point = center.add(turned(vec3(position.x, position.y, 0).mul(size)));
    return { point, normal: up, texturePoint: position.xy.add(0.5), color };
  }
  const edges = axes.map((axis, i) => axis.mul(size.parts[i]));
  const hasVolume = size.x.mul(size.y).mul(size.z).abs().greater(0);
  const point = hasVolume.select(coveringPoint(center, edges, position.xy.map(sign), !!eyeOffset), center);
  const inBox = (vector: Vec3): Vec3 => againstAxes([axes[0], axes[1], axes[2]], vector).mul(size.map(reciprocal));
  const place = inBox(point.sub(center));
  // Varyings are few, so the line of sight within the box takes that of the normal.
  return {
    point,
    normal: inBox(rayThrough(point, eyeOffset)),
    texturePoint: place.xy.add(0.5),
    color,
    own: vec4(up, place.z),
  };
}

export function decalSurface({ facing }: DecalValues, shading: Shading): void {
  if (!facing) return;
  const { corner, vertex, viewPoint, screenPoint, interpolate, slopes } = shading;
  const ray = rayThrough(viewPoint, vertex.eyeOffset && interpolate(vertex.eyeOffset));
  const gap = shading.gapAt(screenPoint);
  const point = viewPoint.add(ray.mul(gap));
  const { xyz: up, w: startZ } = interpolate(corner.own!);
  const { x, y } = shading.texturePoint.sub(0.5);
  const place = vec3(x, y, startZ).add(interpolate(corner.normal).mul(gap));

  // Along each of the screen's axes, the nearer of two neighbours lies on the same surface.
  const [pixels, starts, rays] = [slopes(screenPoint), slopes(viewPoint), slopes(ray)];
  const [alongX, alongY] = [0, 1].map((axis) => {
    const [ahead, behind] = [1, -1].map((way) => {
      const neighbour = screenPoint.add(pixels[axis].mul(way));
      const further = shading.gapAt(neighbour);
      const isOnScreen = neighbour.sub(0.5).abs().largest().less(0.5);
      return {
        step: starts[axis].add(rays[axis].mul(further)).add(ray.mul(further.sub(gap).mul(way))),
        jump: isOnScreen.select(further.sub(gap).abs(), float(1e30)),
      };
    });
    return ahead.jump.less(behind.jump).select(ahead.step, behind.step);
  });
  const across = alongX.unit().cross(alongY.unit()).unit();
  const normal = across.dot(ray).greater(0).select(across.mul(-1), across);
  const longest = (a: Vec3, b: Vec3): Float => a.length().max(b.length());

  shading.discard(place.abs().largest().greater(0.5));
  shading.viewPoint = point;
  shading.normal = normal;
  shading.texturePoint = place.xy.add(0.5);
  shading.coverage = smoothstep(facing.y, facing.x, normal.dot(up.unit()));
  // Soft edges and contact glow go by the distance to the box's top or bottom.
  shading.addedGap = float(0.5).sub(place.z.abs()).mul(up.length()).sub(gap);
  // At a silhouette, the jump in depth would pick the smallest mip level and draw an outline.
  shading.slopeScale = longest(alongX, alongY)
    .mul(2)
    .div(longest(...slopes(point)).max(1e-12))
    .min(1);
}
