import { basename, extname } from 'pathe';
import type { OpenedFile } from '../../modules/protocol/host-api';
import { counted } from '../../modules/base/counted';
import type { Editor } from './editor';
import { ImportPicker } from './import-picker';
import { ReportSheet } from './report-sheet';

/** Gives the first of them. The browser shows the others, unless it has another folder open. */
async function importSeveral(
  { host, messages, project }: Editor,
  source: string,
  names: string[],
): Promise<OpenedFile | null> {
  if (!(await host.chooseImportFolder())) return null;
  const saving = host.saveImports(names);
  const { file, folder, effects, notes } = await messages.slowWork.wait(
    `Importing ${counted(names.length, 'effect')}`,
    saving,
  );
  await (project.folder === undefined ? project.open(folder) : project.refresh());
  const count = `${effects < names.length ? `${effects} of ` : ''}${counted(names.length, 'effect')}`;
  new ReportSheet(`Imported ${count} from ${basename(source)} into ${basename(folder)}`, notes).show();
  return file;
}

/** Asks for another program's effect unless one was dropped, then for where to save it, opens it and shows the report. */
export function importFile(editor: Editor, dropped?: File): Promise<boolean> {
  const { files, host, messages } = editor;
  return files.openMade(async () => {
    const source = await (dropped
      ? messages.slowWork.wait(`Importing ${dropped.name}`, host.readDroppedImport(dropped))
      : host.chooseImport());
    if (!source) return null;
    const choices = await host.importChoices();
    const names = choices.length > 0 ? await new ImportPicker(basename(source), choices).show() : undefined;
    if (names?.length === 0) return null;
    if (names && names.length > 1) return importSeveral(editor, source, names);
    if (names) await messages.slowWork.wait(`Importing ${names[0]}`, host.pickImport(names[0]));
    const path = await host.chooseSavePath(`${names?.[0] ?? basename(source, extname(source))}.vfx`);
    if (!path) return null;
    const { file, systems, notes } = await host.saveImport(path);
    new ReportSheet(`Imported ${counted(systems, 'system')} from ${basename(source)}`, notes).show();
    return file;
  });
}
