import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyQuestion, type FilesLeftBehind } from '../../modules/protocol/copy-question';
import { fileDialogs, type FilePurpose } from '../../modules/protocol/file-dialogs';
import type { OverwriteChoice, UnsavedChoice } from '../../modules/protocol/host-api';
import { unsavedQuestion } from '../../modules/protocol/unsaved-question';
import { pathToWrite } from '../workspace/choices';

/** The native dialogs of one window. */
export class Dialogs {
  constructor(private readonly window: BrowserWindow) {}

  /** `name` is a suggestion, for a file that is to be written. */
  chooseFile(purpose: FilePurpose, folder: string, name: string): Promise<string | null> {
    const { title, kind, extensions, writes, takesFolder } = fileDialogs[purpose];
    if (takesFolder) return this.chooseFolder(title, folder);
    const filter = { name: kind, extensions };
    return writes
      ? this.chooseNew(title, filter, join(folder, basename(name)))
      : this.chooseExisting(title, filter, folder);
  }

  async confirmCopying(files: FilesLeftBehind): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'question',
      ...copyQuestion(files),
      buttons: ['Copy', "Don't Copy"],
      defaultId: 0,
      cancelId: 1,
    });
    return response === 0;
  }

  async confirmUnsaved(names: readonly string[]): Promise<UnsavedChoice> {
    const { save, ...question } = unsavedQuestion(names);
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      ...question,
      buttons: [save, "Don't Save", 'Cancel'],
      defaultId: 0,
      cancelId: 2,
    });
    return (['save', 'discard', 'cancel'] as const)[response];
  }

  async confirmOverwrite(name: string): Promise<OverwriteChoice> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: `“${name}” was changed by another program.`,
      detail: 'Those changes will be lost if you overwrite it.',
      buttons: ['Save As…', 'Overwrite', 'Cancel'],
      defaultId: 0,
      cancelId: 2,
    });
    return (['saveAs', 'overwrite', 'cancel'] as const)[response];
  }

  async confirmRestart(reason: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'error',
      message: `The editor stopped (${reason}).`,
      detail: 'Unsaved changes will be offered when it starts again.',
      buttons: ['Restart', 'Quit'],
      defaultId: 0,
      cancelId: 1,
    });
    return response === 0;
  }

  private async chooseNew(title: string, filter: FileFilter, suggestedPath: string): Promise<string | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: pathToWrite(suggestedPath, filter.extensions),
      filters: [filter],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return null;
    const path = pathToWrite(filePath, filter.extensions);
    // The dialog asked about the name as typed, not the one with the extension added.
    if (path !== filePath && existsSync(path) && !(await this.confirmReplace(path))) return null;
    return path;
  }

  private async confirmReplace(path: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: `“${basename(path)}” already exists. Replace it?`,
      buttons: ['Replace', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    return response === 0;
  }

  private async chooseFolder(title: string, folder: string): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: folder,
      properties: ['openDirectory', 'createDirectory'],
    });
    return canceled ? null : filePaths[0];
  }

  private async chooseExisting(title: string, filter: FileFilter, folder: string): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: folder,
      filters: [filter],
      properties: ['openFile'],
    });
    return canceled ? null : filePaths[0];
  }
}
