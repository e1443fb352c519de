import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { exportExtensions, type ExportTarget } from '../../modules/format/file-kinds';
import { fileError } from '../workspace/files/file-error';
import {
  effectExtensions,
  hasExtension,
  imageExtensions,
  modelExtensions,
  openedExtensions,
  withExtension,
} from '../workspace/files/file-types';
import { portablePath } from '../workspace/files/portable-path';
import type { Workspace } from '../workspace/workspace';
import type {
  ChooseReply,
  ChooseRequest,
  ChooserPurpose,
  ChosenFile,
  FolderEntry,
  FolderListing,
} from '../../modules/protocol/chooser-api';

const extensionsFor = {
  open: openedExtensions,
  save: effectExtensions,
  image: imageExtensions,
  model: modelExtensions,
  prefab: ['prefab'],
  bundle: [exportExtensions.bundle],
  sheet: [exportExtensions.sheet],
  unity: [exportExtensions.unity],
};

const isExport = (purpose: ChooserPurpose): purpose is ExportTarget => purpose in exportExtensions;

async function kindOf(path: string): Promise<'folder' | 'file' | 'missing'> {
  const found = await stat(path).catch(() => undefined);
  if (!found) return 'missing';
  return found.isDirectory() ? 'folder' : 'file';
}

async function listFolder(folder: string, extensions: string[]): Promise<FolderListing> {
  const names = await readdir(folder).catch((error: unknown) => Promise.reject(fileError(folder, 'read', error)));
  const visible = names
    .filter((name) => !name.startsWith('.'))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const entries = await Promise.all(
    [...(dirname(folder) === folder ? [] : ['..']), ...visible].map(async (name): Promise<FolderEntry> => {
      const path = portablePath(join(folder, name));
      return { name, path, isFolder: (await kindOf(path)) === 'folder' };
    }),
  );
  const files = entries.filter(({ name, isFolder }) => !isFolder && hasExtension(name, extensions));
  return { path: portablePath(folder), entries: [...entries.filter(({ isFolder }) => isFolder), ...files] };
}

/** Stands in for the native file dialogs: lists a folder that the user picks, and allows a file. */
export class Chooser {
  constructor(
    private readonly workspace: Pick<Workspace, 'files' | 'imports' | 'exports'>,
    private lastFolder: string,
  ) {}

  async choose({ purpose, folder = this.lastFolder, name, replace }: ChooseRequest): Promise<ChooseReply> {
    const { files, imports, exports } = this.workspace;
    const extensions = extensionsFor[purpose];
    const typed = resolve(folder, name);
    const accept = (chosen: ChosenFile): ChooseReply => {
      this.lastFolder = dirname(typed);
      return { chosen };
    };
    if ((await kindOf(typed)) === 'folder') return { listing: await listFolder(typed, extensions) };

    if (purpose === 'save' || isExport(purpose)) {
      const path = withExtension(typed, extensions[0]);
      if ((await kindOf(dirname(path))) !== 'folder') throw fileError(path, 'saved', 'its folder does not exist');
      if (!replace && (await kindOf(path)) !== 'missing') return { wouldReplace: portablePath(path) };
      return accept({ path: purpose === 'save' ? files.allowSaving(path) : exports.allow(purpose, path) });
    }
    if (!hasExtension(typed, extensions)) {
      throw fileError(typed, 'read', `its name does not end in .${extensions.join(', .')}`);
    }
    if (purpose === 'open') return accept(await files.open(typed));
    if (purpose === 'prefab') return accept({ path: await imports.read(typed) });
    if ((await kindOf(typed)) === 'missing') throw fileError(typed, 'read', { code: 'ENOENT' });
    return accept({ path: files.allowAsset(typed) });
  }
}
