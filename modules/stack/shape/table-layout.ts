/** The words of a shape's table, which the host writes and the birth kernel reads. */

/** At the start. `vertices`, `corners`, `starts` and `texels` say where those sections begin. */
export const header = {
  /** Of vertices, edges or triangles, whichever births come from. At least 1. */
  count: 0,
  searchSteps: 1,
  vertices: 2,
  /** The vertex numbers of each edge or triangle. */
  corners: 3,
  /** The share of the whole length or area that comes before each edge or triangle, and then 1. */
  starts: 4,
  texels: 5,
  width: 6,
  height: 7,
  /** 1 for a game's own meshes, which are in the world and not in the shape's space. */
  isInWorld: 8,
  words: 9,
} as const;

export const vertex = { position: 0, normal: 3, uv: 6, color: 8, words: 12 } as const;

export const cornersPerElement = { vertex: 1, edge: 2, triangle: 3 } as const;
export type ElementKind = keyof typeof cornersPerElement;

/** The table of a dissolving edge: a count, then that many points in the world, each a position and a normal. */
export const edgeTable = { count: 0, points: 1, normal: 3, pointWords: 6 } as const;
