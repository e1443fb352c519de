import { basename, dirname, extname, join } from 'node:path';
import type { Effect } from '../../modules/prefab/effect';
import { exportPrefab } from '../../modules/unity/export/export-prefab';
import { formatNotes } from '../../modules/unity/report';
import { readerFor } from '../files/asset-reader';
import { portablePath } from '../files/portable-path';
import { writeOutputs } from '../files/write-outputs';

/** `out` is a `.prefab`, or the folder for one. Returns what to tell the user. */
export async function exportToUnity(
  effect: Effect,
  file: string,
  { out, force = false }: { out: string; force?: boolean },
): Promise<string> {
  const prefab = extname(out).toLowerCase() === '.prefab' ? out : join(out, `${basename(file, extname(file))}.prefab`);
  const { files, notes } = await exportPrefab(effect, portablePath(prefab), readerFor(effect, file));
  await writeOutputs(dirname(prefab), files, force);
  return `Wrote ${prefab} and ${files.size - 1} other files.\n${formatNotes(notes)}`;
}
