import { basename, dirname, extname, join } from 'node:path';
import { writeBundle } from '../../modules/prefab/bundle/write-bundle';
import type { Effect } from '../../modules/prefab/effect';
import { readerFor } from '../files/asset-reader';
import { writeOutputs } from '../files/write-outputs';

export async function exportToBundle(
  effect: Effect,
  file: string,
  { out, force = false, atlas }: { out: string; force?: boolean; atlas: boolean },
): Promise<string> {
  const path = extname(out) ? out : join(out, `${basename(file, extname(file))}.vfxb`);
  const { bytes } = await writeBundle(effect, readerFor(effect, file), { atlas });
  await writeOutputs(dirname(path), new Map([[basename(path), bytes]]), force);
  return `Wrote ${path}.`;
}
