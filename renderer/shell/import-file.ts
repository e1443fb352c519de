import { basename, extname } from 'pathe';
import type { Editor } from './editor';
import { ReportSheet } from './report-sheet';

/** Asks for another program's effect unless one was dropped, then for where to save it, opens it and shows the report. */
export function importFile({ files, host, messages }: Editor, dropped?: File): Promise<boolean> {
  return files.openMade(async () => {
    const source = await (dropped
      ? messages.slowWork.wait(`Importing ${dropped.name}`, host.readDroppedImport(dropped))
      : host.chooseImport());
    const path = source && (await host.chooseSavePath(`${basename(source, extname(source))}.vfx`));
    if (!path) return null;
    const { file, systems, notes } = await host.saveImport(path);
    new ReportSheet(
      `Imported ${systems} ${systems === 1 ? 'system' : 'systems'} from ${basename(source)}`,
      notes,
    ).show();
    return file;
  });
}
