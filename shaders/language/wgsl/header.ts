/** What stands at the start of every stream on the GPU. Offsets are in words. */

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

/** The first words of a header, which say how the stream stands. */
export const statusWords = 8;
