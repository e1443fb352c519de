/** The grids that rings are bent from, and a ring as a model of its own. */
import type { HostValue } from '../../shaders/language/shader/values';
import { onHost } from '../../shaders/language/wasm/host-function';
import { ringAlpha, type RingShape, ringVertex } from '../../shaders/particle/geometry/ring';
import type { Surface } from '../assets/assets';
import { memoized } from '../base/memoized';
import { RecentCache } from '../base/recent-cache';
import type { Geometry } from './geometry';
import { mostRingSegments, type Ring } from './ring';

/** X is the column and Y is V. */
function gridOf(segments: number): Geometry {
  return {
    positions: Float32Array.from({ length: 6 * segments + 6 }, (_, i) =>
      i % 3 === 0 ? Math.floor(i / 6) : Number(i % 6 === 4),
    ),
    indices: Uint32Array.from({ length: 6 * segments }, (_, i) => 2 * Math.floor(i / 6) + [0, 2, 3, 0, 3, 1][i % 6]),
  };
}

const coarseSegments = 32;
const [coarse, fine] = [coarseSegments, mostRingSegments].map(gridOf);

/** There are only two, since each takes draws of its own. */
export const ringGrid = ({ segments }: Ring): Geometry => (segments > coarseSegments ? fine : coarse);

export function shapeOfRing(ring: Ring): HostValue<RingShape> {
  const { innerRadius, outerRadius, arc, segments, taper } = ring;
  return {
    radii: [innerRadius, outerRadius],
    heights: [ring.innerHeight, ring.outerHeight],
    // A tube or a spire runs the other way round, so that its front is its outside.
    turns: arc / (outerRadius > innerRadius ? 360 : -360),
    segments,
    endFade: arc < 360 ? ring.endFade : 0,
    taper,
  };
}

const bend = onHost((shape: RingShape, column, v) => {
  const { position, normal, texturePoint } = ringVertex(shape, column, v);
  return [...position.parts, ...normal.parts, ...texturePoint.parts, ringAlpha(shape, texturePoint.x)];
});

function buildSurface(ring: Ring): Surface {
  const { positions, indices } = gridOf(ring.segments);
  const count = positions.length / 3;
  const bent = bend(shapeOfRing(ring), ...[0, 1].map((axis) => positions.filter((_, i) => i % 3 === axis)));
  const interleaved = (parts: Float32Array[]): Float32Array =>
    Float32Array.from(
      { length: count * parts.length },
      (_, i) => parts[i % parts.length][Math.floor(i / parts.length)],
    );
  const white = new Float32Array(count).fill(1);
  return {
    positions: interleaved(bent.slice(0, 3)),
    normals: interleaved(bent.slice(3, 6)),
    uvs: interleaved(bent.slice(6, 8)),
    colors: interleaved([white, white, white, bent[8]]),
    indices,
  };
}

const surfaces = new RecentCache<Surface>(64);

/** For what cannot bend a grid: a shape, an export, or a choice among models. Equal rings give the same object. */
export const ringSurface = memoized((ring: Ring) =>
  surfaces.get(JSON.stringify(shapeOfRing(ring)), () => buildSurface(ring)),
);
