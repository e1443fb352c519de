import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { exportExtensions, exportNames, type ExportTarget } from '../../modules/format/file-kinds';
import {
  effectExtensions,
  imageExtensions,
  modelExtensions,
  openedExtensions,
  withExtension,
} from '../workspace/files/file-types';
import type { OverwriteChoice, UnsavedChoice } from '../../modules/protocol/host-api';

const effects: FileFilter = { name: 'Kunai effects', extensions: effectExtensions };
const images: FileFilter = { name: 'Images', extensions: imageExtensions };
const models: FileFilter = { name: 'Models', extensions: modelExtensions };

/** The native dialogs of one window. File dialogs start in the folder that was used last. */
export class Dialogs {
  constructor(
    private readonly window: BrowserWindow,
    private folder: string,
  ) {}

  chooseEffect(): Promise<string | null> {
    return this.chooseExisting('Open Effect', { name: 'Kunai effects and bundles', extensions: openedExtensions });
  }

  chooseImage(): Promise<string | null> {
    return this.chooseExisting('Choose Image', images);
  }

  chooseModel(): Promise<string | null> {
    return this.chooseExisting('Choose Model', models);
  }

  choosePrefab(): Promise<string | null> {
    return this.chooseExisting('Import Unity Prefab', { name: 'Unity prefabs', extensions: ['prefab'] });
  }

  chooseSavePath(suggestedName: string): Promise<string | null> {
    return this.chooseNew('Save Effect', effects, suggestedName);
  }

  chooseExportPath(target: ExportTarget, name: string): Promise<string | null> {
    const kind = exportNames[target];
    return this.chooseNew(`Export ${kind}`, { name: kind, extensions: [exportExtensions[target]] }, name);
  }

  async confirmUnsaved(name: string): Promise<UnsavedChoice> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: `Save the changes to “${name}”?`,
      detail: 'They will be lost if you do not save them.',
      buttons: ['Save', "Don't Save", 'Cancel'],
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

  private async chooseNew(title: string, filter: FileFilter, suggestedName: string): Promise<string | null> {
    const [extension] = filter.extensions;
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: join(this.folder, withExtension(basename(suggestedName), extension)),
      filters: [filter],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return null;
    const path = withExtension(filePath, extension);
    // The dialog asked about the name as typed, not the one with the extension added.
    if (path !== filePath && existsSync(path) && !(await this.confirmReplace(path))) return null;
    this.folder = dirname(path);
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

  private async chooseExisting(title: string, filter: FileFilter): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: this.folder,
      filters: [filter],
      properties: ['openFile'],
    });
    if (canceled) return null;
    this.folder = dirname(filePaths[0]);
    return filePaths[0];
  }
}
