import { mkdir, readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { HandlersOf } from '../../modules/protocol/call';
import type { chooserCalls, FolderEntry, FolderListing } from '../../modules/protocol/chooser-api';
import { fileDialogs, type FilePurpose } from '../../modules/protocol/file-dialogs';
import { type Choices, pathToWrite } from '../workspace/choices';
import { fileError } from '../workspace/files/file-error';
import { hasExtension } from '../workspace/files/file-types';
import { portablePath } from '../workspace/files/portable-path';
import { kindOf, nearestFolder } from '../workspace/nearest-folder';

/** Nothing but blanks or dots after the last slash: a folder, or no name at all. */
const namesNoFile = /(^|[\\/])[\s.]*$/;

async function listFolder(folder: string, purpose: FilePurpose): Promise<FolderListing> {
  const { extensions } = fileDialogs[purpose];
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
export function chooserHandlers(choices: Choices): HandlersOf<typeof chooserCalls> {
  return {
    list: async ({ purpose, folder }) =>
      listFolder(await (folder === undefined ? choices.startFolder() : nearestFolder(resolve(folder))), purpose),

    async makeFolder({ purpose, folder, name }) {
      if (name.trim() === '') throw new Error('Give the folder a name.');
      const path = resolve(folder, name.trim());
      if ((await kindOf(path)) !== 'folder')
        await mkdir(path).catch((error: unknown) => Promise.reject(fileError(path, 'saved', error)));
      return listFolder(path, purpose);
    },

    async choose({ purpose, folder, name, replace }) {
      const { extensions, writes, takesFolder } = fileDialogs[purpose];
      const typed = resolve(folder, name.trim());
      if (takesFolder) {
        const kind = await kindOf(typed);
        const isNew = writes && kind === 'missing' && (await kindOf(dirname(typed))) === 'folder';
        if (kind === 'folder' || isNew) return { chosen: await choices.accept(purpose, typed) };
        throw fileError(typed, 'opened', kind === 'file' ? 'it is not a folder' : 'there is no such folder');
      }
      if ((await kindOf(typed)) === 'folder') return { listing: await listFolder(typed, purpose) };
      if (namesNoFile.test(name)) throw fileError(typed, 'opened', 'there is no such folder');
      const path = writes ? pathToWrite(typed, extensions) : typed;
      const kind = await kindOf(path);
      if (writes) {
        if ((await kindOf(dirname(path))) !== 'folder') throw fileError(path, 'saved', 'its folder does not exist');
        if (kind === 'folder') throw fileError(path, 'saved', { code: 'EISDIR' });
        if (kind === 'file' && !replace) return { wouldReplace: portablePath(path) };
      } else {
        if (!hasExtension(path, extensions))
          throw fileError(path, 'read', `its name does not end in .${extensions.join(', .')}`);
        if (kind === 'missing') throw fileError(path, 'read', { code: 'ENOENT' });
      }
      return { chosen: await choices.accept(purpose, path) };
    },
  };
}
