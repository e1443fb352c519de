/** A text past any of these is refused, so that no file can hang a game. */
export const expressionLimits = {
  characters: 4096,
  /** Of the unfinished text that is kept with it. */
  draftCharacters: 65_536,
  /** Of brackets, blocks and signs within one another. */
  nesting: 32,
  /** On single numbers, as a kernel runs them: adding two `vec3` takes 3. */
  operations: 4096,
  /** Operations that each need the result of the last. */
  chain: 600,
  effectOperations: 65_536,
} as const;

/** No step of a formula gives more, so that the product of two values is still a finite 32-bit float. */
export const largest = 1e18;
