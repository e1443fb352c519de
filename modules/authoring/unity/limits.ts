export const unityLimits = {
  /** A prefab, scene, material or mesh asset. 256 systems take about 30 MiB. */
  textBytes: 64 * 2 ** 20,
  /** Prefabs within prefabs. */
  prefabDepth: 32,
  /** GameObjects and components, with those of nested prefabs. */
  objects: 100_000,
  sceneObjects: 500_000,
  /** Levels of GameObjects. */
  hierarchyDepth: 256,
  /** The longest list that an override may ask for. */
  listLength: 4096,
  /** Files and folders looked at in the search for GUIDs. */
  projectEntries: 1_000_000,
} as const;
