import { effectFromJson } from '../../modules/format/read';
import { serializeEffect } from '../../modules/format/write';
import { exportPrefab } from '../../modules/authoring/unity/export/export-prefab';
import { importFrom } from '../support/unity-project';

/** Times the import of prefabs of two sizes, from their text to the effect's. Each system takes about 100 KB, as Unity's do. */
export async function timeUnityImport() {
  const timings = [];
  for (const systems of [20, 200]) {
    const children = Array.from({ length: systems - 1 }, (_, i) => ({
      name: `System ${i}`,
      emission: {},
      shape: {},
      noise: {},
      sizeOverLifetime: {},
    }));
    const effect = effectFromJson({ format: 'kunai-vfx', version: 1, systems: [{ children }] });
    const files = Object.fromEntries((await exportPrefab(effect, '/fx.prefab', () => Promise.reject())).files);
    const runs = [];
    for (let run = 0; run < 3; run++) {
      const start = performance.now();
      serializeEffect((await importFrom(files)).effect);
      runs.push(performance.now() - start);
    }
    timings.push({
      systems,
      megabytes: files['fx.prefab'].length / 1e6,
      first: runs[0],
      milliseconds: Math.min(...runs),
    });
  }
  return timings;
}
