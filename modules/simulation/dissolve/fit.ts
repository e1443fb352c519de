/** Fits a mask's range to posed surfaces, and writes their reaches. */
import type { Vector3 } from '../../fields/values';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { type Front, vanishingTimes } from './front';
import type { Patch } from './patch';
import { centroidOf, rangeOf, type Triangles } from './points';
import { nearestPoint } from './surface-search';

/** A hit, with every surface of the mask as it was at that moment. */
export interface Wound {
  /** Finding it takes a search, which is spared if another hit comes first. */
  point(): Vector3;
  readonly surfaces: readonly Triangles[];
}

/** The lengths of the shortest and the longest reach. */
type Span = readonly [near: number, far: number];

/** Points count as equally far when they differ by less than this share, as a sphere's facets do. */
const flatness = 0.05;

function sweep(patches: readonly Patch[], direction: Vector3): Span | undefined {
  const length = Math.hypot(...direction);
  const [x, y, z] = direction.map((part) => part / length);
  let low = Infinity;
  let high = -Infinity;
  let extent = 0;
  for (const {
    posed: { positions },
    reaches,
  } of patches) {
    for (let at = 0; at < reaches.length; at += 3)
      reaches[at] = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z || 0;
    const [least, greatest] = rangeOf(reaches, 0, 3);
    low = Math.min(low, least);
    high = Math.max(high, greatest);
  }
  for (const { reaches, grain, worldScale } of patches) {
    for (let at = 0; at < reaches.length; at += 3) reaches[at] -= low;
    extent = Math.max(extent, grain.size * worldScale);
  }
  return high - low > 1e-4 * extent ? [0, high - low] : undefined;
}

function sphere(patches: readonly Patch[], { point, surfaces }: Wound, near: number): Span | undefined {
  const [x, y, z] = point();
  let farthest = 0;
  for (let i = 0; i < patches.length; i++) {
    const { reaches } = patches[i];
    const { positions } = surfaces[i];
    for (let at = 0; at < positions.length; at += 3) {
      reaches[at] = positions[at] - x;
      reaches[at + 1] = positions[at + 1] - y;
      reaches[at + 2] = positions[at + 2] - z;
      const square = reaches[at] * reaches[at] + reaches[at + 1] * reaches[at + 1] + reaches[at + 2] * reaches[at + 2];
      if (square > farthest) farthest = square;
    }
  }
  const far = Math.sqrt(farthest);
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
  return sphere(patches, { point: () => point, surfaces }, near);
}

/** Stretches the times that occur on the surfaces to run from 0 to 1, so that the slider has no dead zone. */
function stretched(front: Front, patches: readonly Patch[]): Front {
  let [first, last] = [1, 0];
  for (const { grain, probeReaches } of patches) {
    const [least, greatest] = rangeOf(vanishingTimes(front, probeReaches, grain.atProbes)[0]);
    first = Math.min(first, least);
    last = Math.max(last, greatest);
  }
  const timeScale = 1 / Math.max(last - first, 1e-3);
  return { ...front, timeScale, timeOffset: -first * timeScale };
}

/** The first patch is that of the mesh which owns the mask. */
export function fitFront(patches: readonly Patch[], dissolve: Dissolve, wound: Wound | undefined): Front {
  const span = measure(patches, dissolve, wound);
  const [near, far] = span ?? [0, 1];
  const [start, end] = dissolve.shape === 'sphere' && dissolve.invert ? [far, near] : [near, far];
  if (span) for (const patch of patches) patch.reachesAt(patch.grain.probes, patch.probeReaches);
  const front = {
    shapeScale: 1 / (end - start),
    shapeOffset: -start / (end - start),
    noiseStrength: span ? dissolve.noiseStrength : 1,
    timeScale: 1,
    timeOffset: 0,
  };
  return front.noiseStrength > 0 ? stretched(front, patches) : front;
}
