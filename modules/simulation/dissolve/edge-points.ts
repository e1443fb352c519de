import { mixOnHost, uniformOnHost } from '../../../shaders/language/hash';
import { edgeTable } from '../../stack/shape/table-layout';
import { type Front, nearCut } from './front';
import { probeCount } from './grain';
import type { Patch } from './patch';
import { areaOf, blendAt, type SurfacePoint } from './points';

const pointsPerStep = 256;
/** An edge of no width still sheds particles. */
const narrowestBand = 0.002;

/** A point near a probe and in its triangle, so that particles do not pile up on the probes. */
function wander({ posed, grain, worldScale }: Patch, { triangle, weights }: SurfacePoint, hash: number): SurfacePoint {
  const spacing = (3 * grain.size * worldScale) / Math.sqrt(probeCount);
  const stride = Math.min(1, spacing / Math.sqrt(areaOf(posed, triangle))) || 0;
  const u = weights[1] + stride * (uniformOnHost(mixOnHost(hash + 1)) - 0.5);
  const v = weights[2] + stride * (uniformOnHost(mixOnHost(hash + 2)) - 0.5);
  return { triangle, weights: u >= 0 && v >= 0 && u + v <= 1 ? [1 - u - v, u, v] : weights };
}

/** A Shape's table of points in the edge band, spread by area and placed in the world as they are drawn. */
export function edgePoints(patch: Patch, front: Front, seed: number): Int32Array {
  const { grain, posed, offsets, probeReaches, dissolve } = patch;
  const edge = { front, width: Math.max(dissolve.edgeWidth, narrowestBand) };
  const [isInBand] = nearCut(edge, probeReaches, grain.atProbes);
  const inBand = grain.probes.filter((_, i) => isInBand[i]);
  const count = inBand.length > 0 ? pointsPerStep : 0;
  const words = new Int32Array(edgeTable.points + Math.max(count, 1) * edgeTable.pointWords);
  const floats = new Float32Array(words.buffer);
  words[edgeTable.count] = count;
  const hashes = Array.from({ length: count }, (_, i) => mixOnHost(seed + 3 * i));
  const probes = hashes.map((hash, i) => inBand[Math.floor(((i + uniformOnHost(hash)) / count) * inBand.length)]);
  const nearby = probes.map((probe, i) => wander(patch, probe, hashes[i]));
  const [staysInBand] = nearCut(
    edge,
    nearby.map((point) => patch.reachAt(point)),
    grain.at(nearby),
  );
  for (let i = 0; i < count; i++) {
    const point = staysInBand[i] ? nearby[i] : probes[i];
    const position = blendAt(posed.positions, posed.indices, point);
    const offset = blendAt(offsets, posed.indices, point);
    const at = edgeTable.points + i * edgeTable.pointWords;
    for (let k = 0; k < 3; k++) floats[at + k] = position[k] + offset[k];
    floats.set(blendAt(posed.normals, posed.indices, point), at + edgeTable.normal);
  }
  return words;
}
