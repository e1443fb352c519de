import type { FolderExportPlan } from '../../modules/protocol/folder-api';
import type { Editor } from '../shell/editor';
import { confirmReplacing } from '../shell/host/confirm';
import { confirmOutside } from '../tools/export/confirm-outside';
import { counted } from '../../modules/base/counted';
import type { FolderSheet } from './folder-sheet';
import { workOnFolder } from './folder-work';

const progressMilliseconds = 150;

async function plan(
  { host }: Editor,
  sheet: FolderSheet,
  folder: string,
  allowed: string[],
): Promise<FolderExportPlan> {
  let isOver = false;
  const follow = async (): Promise<void> => {
    const progress = await host.folderExportProgress().catch(() => null);
    if (!progress || isOver) return;
    sheet.progress = progress.done / progress.total;
    sheet.status = `${progress.done + 1} of ${progress.total}: ${progress.name}`;
  };
  const timer = setInterval(follow, progressMilliseconds);
  return host.planFolderExport({ folder, allowed }).finally(() => {
    isOver = true;
    clearInterval(timer);
  });
}

/** Writes the folder's effects as a game loads them, with each texture and model once. */
export function exportFolder(editor: Editor): Promise<void> {
  const { host } = editor;
  return workOnFolder(editor, 'Export', async (folder, sheet) => {
    const out = await host.chooseExportFolder();
    if (out === null) return;
    sheet.signal.addEventListener('abort', () => void host.endFolderExport().catch(() => undefined));
    sheet.status = 'Reading the effects…';
    sheet.show();
    let planned = await plan(editor, sheet, folder, []);
    const { outside } = planned;
    if (outside.length > 0) {
      if (!(await confirmOutside({ outside, project: folder }))) return sheet.close();
      planned = await plan(
        editor,
        sheet,
        folder,
        outside.map(({ path }) => path),
      );
    }
    sheet.signal.throwIfAborted();
    const failed = planned.effects.filter(({ error }) => error !== undefined).length;
    const hasAny = failed < planned.effects.length;
    Object.assign(sheet, { progress: 1, status: 'Writing…' });
    const taken = hasAny ? await host.writeFolderExport(false) : [];
    if (taken.length > 0) {
      if (!(await confirmReplacing(taken))) return sheet.close();
      await host.writeFolderExport(true);
    }
    const failures = failed > 0 ? `${counted(failed, 'effect')} failed. ` : '';
    sheet.status = failures + (hasAny ? `Exported ${planned.summary}, to ${out}` : 'Nothing was exported.');
    [sheet.progress, sheet.outcomes] = [undefined, planned.effects];
  });
}
