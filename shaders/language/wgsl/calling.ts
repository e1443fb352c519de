/** How the host describes a job to a WGSL kernel, and what stands at the start of every stream. Offsets are in words. */

export const groupSize = 256;

/** The start of binding 0. The parameters follow it. */
export const call = {
  zero: 0,
  count: 1,
  limit: 2,
  stamp: 3,
  sourceStride: 4,
  stride: (target: number): number => 5 + target,
  words: 16,
};

/** Words 0 to 4 are the arguments of an indexed indirect draw, with one instance for each entry. */
export const header = {
  indexCount: 0,
  count: 1,
  offered: 5,
  lastLoss: 6,
  /** Where the job in hand starts writing. */
  base: 7,
  /** Set by `accumulate`. */
  total: 8,
  /** A whole cache line, so that the entries start on one. */
  words: 32,
};

export const binding = {
  call: 0,
  slots: 1,
  source: 2,
  lookup: (buffer: number): number => 2 + buffer,
  target: (index: number): number => 8 + index,
};
