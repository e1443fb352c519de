import type { Influences, Vertices } from './skinning';

export type Numbers = ArrayLike<number> & Iterable<number>;

/** One mesh of an engine. A matrix is 16 numbers, axis by axis, which hold until the next call. */
export interface MeshSource {
  readonly name: string;
  readonly vertexCount: number;
  /** A game has disposed of it. */
  readonly isGone: boolean;
  attribute(name: 'position' | 'normal' | 'uv' | 'color'): Numbers | undefined;
  /** Three vertex numbers for each triangle. With none, the vertices are taken in order. */
  readonly corners: Numbers | undefined;
  /** Whether `(b − a) × (c − a)` points out of a triangle's front, in its own space. */
  readonly windsOutward: boolean;
  /** For one that has none of its own, where the engine is quicker at it. */
  computeNormals?(positions: Float32Array, triangles: Uint32Array): Numbers;
  readonly influences: readonly Influences[];
  readonly boneCount: number;
  /** Between frames, an engine may have to be forced to work it out. */
  worldMatrix(isRendering: boolean): Numbers;
  /** One matrix after another, each into the mesh's own space. */
  boneMatrices(): Numbers;
  morphWeights(): number[];
  /** As they are at a weight of 1. */
  morphTarget(index: number): Partial<Record<keyof Vertices, Numbers | null>>;
}

/** With `(b − a) × (c − a)` pointing inward, as in a `Surface`. */
export function trianglesOf({ corners: given, vertexCount, windsOutward }: MeshSource): Uint32Array {
  const corners = given ? new Uint32Array(given) : new Uint32Array(vertexCount).map((_, i) => i);
  const triangles = corners.subarray(0, corners.length - (corners.length % 3));
  if (triangles.some((vertex) => vertex >= vertexCount))
    throw new Error('it is damaged: a triangle names a vertex that is not there');
  return windsOutward ? triangles.reverse() : triangles;
}
