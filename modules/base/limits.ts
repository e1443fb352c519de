const mebibyte = 1024 * 1024;

/** Input past any of these is refused before work is spent on it. */
export const limits = {
  fileBytes: 8 * mebibyte,
  systems: 256,
  meshes: 64,
  /** Levels of `children`, counting the top one. */
  nesting: 16,
  curveKeys: 64,
  gradientKeys: 64,
  bursts: 64,
  subEmitters: 8,
  parameters: 64,
  variants: 64,
  pathPoints: 64,
  /** In one list, of colliders, triggers or force fields. */
  colliders: 256,
  /** Reported to a game from one system. */
  eventsPerStep: 4096,
  /** A longer duration is skipped through, and only its end is simulated. */
  prewarmSteps: 36_000,
  nameLength: 200,
  pathLength: 1024,
  systemParticles: 10_000_000,
  effectParticles: 16_000_000,
  birthsPerStep: 10_000_000,
  /** Keeps products of a few values far inside the range of a 32-bit float. */
  magnitude: 1_000_000,
  imageBytes: 64 * mebibyte,
  imageSide: 8192,
  /** Of the file, and of all that it holds once unpacked. */
  bundleBytes: 256 * mebibyte,
  bundleEntries: 1024,
  sheetFrames: 1024,
  sheetCellSide: 2048,
  /** Steps that one seek or command may replay: ten hours at the default step. */
  replaySteps: 2_160_000,
} as const;
