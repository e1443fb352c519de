import type { Dissolve } from '../../stack/mesh-dissolve';
import { type Front, vanishingTimes } from './front';
import type { SurfacePoints } from './points';

/** A zone serves amounts this far from its own, so it is picked only every few frames. */
const slack = 0.02;
/** For rounding, and for the band of an edge with no width. */
const margin = 0.005;

/** What a zone needs of a patch. */
export interface FittedSurface {
  readonly dissolve: Dissolve;
  readonly reaches: Float32Array;
  readonly posed: { readonly indices: Uint32Array };
  readonly grain: { readonly probes: SurfacePoints };
  timesAtVertices(front: Front): Float32Array;
  timesAtProbes(front: Front): Float32Array;
}

/** For each vertex, a time after which nothing is left of its triangles, whatever the noise between their corners. */
function latestTimes({ reaches, posed: { indices } }: FittedSurface, front: Front): Float32Array {
  // Inverted, the shortest reach goes last. It is no shorter than that of the box around the corners' reaches.
  const isInverted = front.shapeScale < 0;
  const last = new Float32Array(reaches.length / 3).fill(isInverted ? Infinity : 0);
  for (let at = 0; at < indices.length; at += 3) {
    let squares = 0;
    for (let k = 0; k < 3; k++) {
      const a = reaches[3 * indices[at] + k];
      const b = reaches[3 * indices[at + 1] + k];
      const c = reaches[3 * indices[at + 2] + k];
      const low = Math.min(a, b, c);
      const high = Math.max(a, b, c);
      const part = isInverted ? Math.max(low, -high, 0) : Math.max(high, -low);
      squares += part * part;
    }
    const reach = Math.sqrt(squares);
    for (let i = at; i < at + 3; i++) if (reach < last[indices[i]] === isInverted) last[indices[i]] = reach;
  }
  last.set(vanishingTimes(front, last, new Float32Array(last.length).fill(1))[0]);
  return last;
}

/** For each vertex, the first time of itself and of the probes in its triangles. */
function earliestTimes(surface: FittedSurface, front: Front): Float32Array {
  const first = surface.timesAtVertices(front).slice();
  const atProbes = surface.timesAtProbes(front);
  const { indices } = surface.posed;
  const { triangles } = surface.grain.probes;
  for (let probe = 0; probe < triangles.length; probe++) {
    for (let i = 3 * triangles[probe]; i < 3 * triangles[probe] + 3; i++) {
      if (atProbes[probe] < first[indices[i]]) first[indices[i]] = atProbes[probe];
    }
  }
  return first;
}

/**
 * The vertices about the cut, for a fit that holds in any pose. Only they need a pose: those ahead neither move nor shed
 * particles, and those behind are not seen.
 */
export class CutZone {
  /** Another array each time that they are picked. */
  vertices = new Uint32Array(0);
  /** 1 for each of them. */
  readonly marks: Uint8Array;
  private readonly earliest: Float32Array;
  private readonly latest: Float32Array;
  private readonly width: number;
  private amount = NaN;

  constructor(
    surface: FittedSurface,
    readonly front: Front,
  ) {
    const { edgeWidth, glowWidth, swell, pull, pullWidth } = surface.dissolve;
    this.width = Math.max(edgeWidth, swell === 0 ? 0 : glowWidth, pull === 0 ? 0 : pullWidth);
    this.earliest = earliestTimes(surface, front);
    this.latest = latestTimes(surface, front);
    this.marks = new Uint8Array(this.latest.length);
  }

  /** Returns whether it has picked other vertices. */
  moveTo(amount: number): boolean {
    if (Math.abs(amount - this.amount) <= slack) return false;
    this.amount = amount;
    const { earliest, latest, marks } = this;
    const from = amount - slack - margin;
    const to = amount + slack + margin + this.width;
    let count = 0;
    for (let i = 0; i < marks.length; i++) count += marks[i] = Number(latest[i] >= from && earliest[i] <= to);
    const vertices = (this.vertices = new Uint32Array(count));
    for (let i = 0, taken = 0; taken < count; i++) if (marks[i]) vertices[taken++] = i;
    return true;
  }
}
