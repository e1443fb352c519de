import { mixOnHost, uniformOnHost } from '../../../shaders/language/hash';
import { edgeTable } from '../../stack/shape/table-layout';
import { type Front, nearCut, vanishingTimes } from './front';
import { probeCount } from './grain';
import type { Patch } from './patch';
import { areaOf, blendAll, type SurfacePoints } from './points';

const pointsPerStep = 256;
/** An edge of no width still sheds particles. */
const narrowestBand = 0.002;

const inBand = new Uint16Array(probeCount);
const picked = new Uint16Array(pointsPerStep);
const points: SurfacePoints = {
  triangles: new Uint32Array(pointsPerStep),
  weights: new Float64Array(3 * pointsPerStep),
};
const reaches = new Float32Array(pointsPerStep);
const blended = new Float64Array(3 * pointsPerStep);
const corners = new Uint32Array(3 * pointsPerStep);
const blendedOffsets = new Float64Array(3 * pointsPerStep);
let offsets = new Float32Array(0);

/** Picks points near probes in the band and in their triangles, so that particles do not pile up on the probes. */
function wander({ posed, grain, worldScale }: Patch, probesInBand: number, seed: number): void {
  const spacing = (3 * grain.size * worldScale) / Math.sqrt(probeCount);
  const { triangles, weights } = grain.probes;
  for (let i = 0, stride = 0; i < pointsPerStep; i++) {
    const hash = mixOnHost((seed + 3 * i) | 0);
    const probe = (picked[i] = inBand[Math.floor(((i + uniformOnHost(hash)) / pointsPerStep) * probesInBand)]);
    if (i === 0 || triangles[probe] !== points.triangles[i - 1])
      stride = Math.min(1, spacing / Math.sqrt(areaOf(posed, triangles[probe]))) || 0;
    const u = weights[3 * probe + 1] + stride * (uniformOnHost(mixOnHost((hash + 1) | 0)) - 0.5);
    const v = weights[3 * probe + 2] + stride * (uniformOnHost(mixOnHost((hash + 2) | 0)) - 0.5);
    points.triangles[i] = triangles[probe];
    points.weights[3 * i] = 1 - u - v;
    points.weights[3 * i + 1] = u;
    points.weights[3 * i + 2] = v;
    if (!(u >= 0 && v >= 0 && u + v <= 1)) returnToProbe(i, weights);
  }
}

function returnToProbe(point: number, probeWeights: Float64Array): void {
  for (let k = 0; k < 3; k++) points.weights[3 * point + k] = probeWeights[3 * picked[point] + k];
}

/** Adds the swelling and pulling of their triangles' corners to the points' places. */
function displace(patch: Patch, front: Front, amount: number, places: Float64Array): void {
  const { triangles } = points;
  const { positions, indices } = patch.posed;
  if (offsets.length < positions.length) offsets = new Float32Array(positions.length);
  let count = 0;
  for (let i = 0; i < pointsPerStep; i++) {
    if (i > 0 && triangles[i] === triangles[i - 1]) continue;
    for (let k = 0; k < 3; k++) corners[count++] = indices[3 * triangles[i] + k];
  }
  patch.writeOffsets(front, amount, offsets, 3, corners.subarray(0, count));
  blendAll(offsets, indices, points, blendedOffsets);
  for (let i = 0; i < places.length; i++) places[i] += blendedOffsets[i];
}

function writeVectors(vectors: Float64Array, table: Float32Array, first: number): void {
  for (let from = 0, to = first; from < 3 * pointsPerStep; from += 3, to += edgeTable.pointWords) {
    for (let k = 0; k < 3; k++) table[to + k] = vectors[from + k];
  }
}

/**
 * A Shape's table of points in the edge band, spread by area and placed in the world as they are drawn, or `undefined`
 * if the band has no probe.
 */
export function edgePoints(patch: Patch, front: Front, amount: number, seed: number): Int32Array | undefined {
  const { grain, posed, dissolve } = patch;
  const edge = { amount, width: Math.max(dissolve.edgeWidth, narrowestBand) };
  const { probes, times } = patch.nearProbes.moveTo(amount, edge.width, front, patch.timesAtProbes(front));
  const [isInBand] = nearCut(edge, times);
  let probesInBand = 0;
  for (let i = 0; i < probes.length; i++) if (isInBand[i] !== 0) inBand[probesInBand++] = probes[i];
  if (probesInBand === 0) return undefined;
  wander(patch, probesInBand, seed);
  const [staysInBand] = nearCut(edge, vanishingTimes(front, patch.reachesAt(points, reaches), grain.at(points))[0]);
  for (let i = 0; i < pointsPerStep; i++) if (staysInBand[i] === 0) returnToProbe(i, grain.probes.weights);

  const words = new Int32Array(edgeTable.points + pointsPerStep * edgeTable.pointWords);
  const floats = new Float32Array(words.buffer);
  words[edgeTable.count] = pointsPerStep;
  blendAll(posed.positions, posed.indices, points, blended);
  if (patch.isDisplaced) displace(patch, front, amount, blended);
  writeVectors(blended, floats, edgeTable.points);
  writeVectors(blendAll(posed.normals, posed.indices, points, blended), floats, edgeTable.points + edgeTable.normal);
  return words;
}
