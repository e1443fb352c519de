/** Fits a mask's range to posed surfaces, and writes their reaches. */
import type { Vector3 } from '../../fields/values';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { type Front, vanishingTimes } from './front';
import type { Patch } from './patch';
import { centroidOf, type Triangles } from './points';
import { nearestPoint } from './surface-search';

/** A hit, with every surface of the mask as it was at that moment. */
export interface Wound {
  readonly point: Vector3;
  readonly surfaces: readonly Triangles[];
}

/** The lengths of the shortest and the longest reach. */
type Span = readonly [near: number, far: number];

/** Points count as equally far when they differ by less than this share, as a sphere's facets do. */
const flatness = 0.05;

function sweep(patches: readonly Patch[], direction: Vector3): Span | undefined {
  const length = Math.hypot(...direction);
  const [x, y, z] = direction.map((part) => part / length);
  let [low, high, extent] = [Infinity, -Infinity, 0];
  for (const { posed, reaches } of patches) {
    for (let at = 0; at < reaches.length; at += 3) {
      reaches[at] = posed.positions[at] * x + posed.positions[at + 1] * y + posed.positions[at + 2] * z || 0;
      low = Math.min(low, reaches[at]);
      high = Math.max(high, reaches[at]);
    }
  }
  for (const patch of patches) {
    for (let at = 0; at < patch.reaches.length; at += 3) patch.reaches[at] -= low;
    extent = Math.max(extent, patch.grain.size * patch.worldScale);
  }
  return high - low > 1e-4 * extent ? [0, high - low] : undefined;
}

function sphere(patches: readonly Patch[], { point, surfaces }: Wound, near: number): Span | undefined {
  let far = 0;
  patches.forEach((patch, i) => {
    const { positions } = surfaces[i];
    for (let at = 0; at < positions.length; at += 3) {
      for (let k = 0; k < 3; k++) patch.reaches[at + k] = positions[at + k] - point[k];
      far = Math.max(far, patch.reachOfVertex(at / 3));
    }
  });
  return far - near > flatness * far ? [near, far] : undefined;
}

/** `undefined` where the shape cannot tell points apart, and the noise has to. */
function measure(patches: readonly Patch[], dissolve: Dissolve, wound: Wound | undefined): Span | undefined {
  if (wound) return sphere(patches, wound, 0);
  if (dissolve.shape === 'noise') return undefined;
  if (dissolve.shape === 'direction') return sweep(patches, dissolve.direction);
  const surfaces = patches.map(({ posed }) => posed);
  const point = dissolve.centerMode === 'point' ? patches[0].toWorldPoint(dissolve.center) : centroidOf(surfaces);
  const near = Math.min(...surfaces.map((surface) => nearestPoint(surface, point).distance));
  return sphere(patches, { point, surfaces }, near);
}

/** Stretches the times that occur on the surfaces to run from 0 to 1, so that the slider has no dead zone. */
function stretched(front: Front, patches: readonly Patch[]): Front {
  let [first, last] = [1, 0];
  for (const { grain, probeReaches } of patches) {
    const [times] = vanishingTimes(front, probeReaches, grain.atProbes);
    for (let i = 0; i < times.length; i++) {
      first = Math.min(first, times[i]);
      last = Math.max(last, times[i]);
    }
  }
  const timeScale = 1 / Math.max(last - first, 1e-3);
  return { ...front, timeScale, timeOffset: -first * timeScale };
}

/** The first patch is that of the mesh which owns the mask. */
export function fitFront(
  patches: readonly Patch[],
  dissolve: Dissolve,
  wound: Wound | undefined,
  amount: number,
): Front {
  const span = measure(patches, dissolve, wound);
  const [near, far] = span ?? [0, 1];
  const [start, end] = dissolve.shape === 'sphere' && dissolve.invert ? [far, near] : [near, far];
  for (const patch of patches) {
    const { probes } = patch.grain;
    for (let i = 0; span && i < probes.length; i++) patch.probeReaches[i] = patch.reachAt(probes[i]);
  }
  const front = {
    amount,
    shapeScale: 1 / (end - start),
    shapeOffset: -start / (end - start),
    noiseStrength: span ? dissolve.noiseStrength : 1,
    timeScale: 1,
    timeOffset: 0,
  };
  return front.noiseStrength > 0 ? stretched(front, patches) : front;
}
