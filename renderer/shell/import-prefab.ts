import { basename, extname } from 'pathe';
import type { Editor } from './editor';
import { ReportSheet } from './report-sheet';

/** Asks for a prefab unless one was dropped, then for where to save it, opens it and shows the report. */
export function importPrefab({ files, host, messages }: Editor, dropped?: File): Promise<boolean> {
  return files.openMade(async () => {
    const prefab = await (dropped
      ? messages.slowWork.wait(`Importing ${dropped.name}`, host.readDroppedPrefab(dropped))
      : host.choosePrefab());
    const path = prefab && (await host.chooseSavePath(`${basename(prefab, extname(prefab))}.vfx`));
    if (!path) return null;
    const { file, systems, notes } = await host.saveImport(path);
    new ReportSheet(
      `Imported ${systems} ${systems === 1 ? 'system' : 'systems'} from ${basename(prefab)}`,
      notes,
    ).show();
    return file;
  });
}
