import { dirname, extname } from 'node:path';
import type { ChosenFile } from '../../modules/protocol/chooser-api';
import type { FilePurpose } from '../../modules/protocol/file-dialogs';
import type { AssetCopier } from './asset-copier';
import type { EditorExport } from './export/editor-export';
import type { FileAccess } from './files/file-access';
import { hasExtension, withExtension } from './files/file-types';
import type { EditorFolderExport } from './folder/editor-folder-export';
import type { OpenFolders } from './folder/open-folders';
import { nearestFolder } from './nearest-folder';
import type { Relinker } from './relinker';
import type { EditorImport } from './import/editor-import';

interface Takers {
  readonly files: FileAccess;
  readonly copier: AssetCopier;
  readonly relinker: Relinker;
  readonly imports: EditorImport;
  readonly exports: EditorExport;
  readonly folders: OpenFolders;
  readonly folderExport: EditorFolderExport;
}

/** The file that is written for a name typed in a dialog that takes these extensions. */
export function pathToWrite(typed: string, [usual, ...others]: string[]): string {
  return withExtension(hasExtension(typed, others) ? typed.slice(0, -extname(typed).length) : typed, usual);
}

/** What follows from the user's choice in a file dialog, whichever host showed it. */
export class Choices {
  constructor(
    private readonly takers: Takers,
    private lastFolder: string,
  ) {}

  /** Where a dialog opens: the folder that was used last, which may have been renamed since. */
  startFolder(): Promise<string> {
    return nearestFolder(this.lastFolder);
  }

  /** A new effect is most likely to be saved in the folder that was just opened. */
  noteFolder(folder: string): void {
    this.lastFolder = folder;
  }

  noteUse(path: string): void {
    this.lastFolder = dirname(path);
  }

  /** Takes only a path that came from the user. */
  async accept(purpose: FilePurpose, path: string): Promise<ChosenFile> {
    const { files, copier, relinker, imports, exports, folders, folderExport } = this.takers;
    this.noteUse(path);
    switch (purpose) {
      case 'open':
        return files.open(path);
      case 'folder':
        return { path: await folders.open(path) };
      case 'exportFolder':
        return { path: folderExport.allow(path) };
      case 'save':
        return { path: (copier.chosenPath = files.allowSaving(path)) };
      case 'image':
      case 'model':
      case 'effect':
        return { path: files.allowAsset(path) };
      case 'relink:image':
      case 'relink:model':
      case 'relink:effect':
        return { path: (relinker.found = files.allowAsset(path)) };
      case 'importFolder':
        return { path: imports.allowFolder(path) };
      case 'import':
        return { path: await imports.read(path) };
      case 'gif':
      case 'webm':
        return { path: exports.allow('clip', path) };
      default:
        return { path: exports.allow(purpose === 'sequence' ? 'sheet' : purpose, path) };
    }
  }
}
