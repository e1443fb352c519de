import type { HandlersOf } from '../../../modules/protocol/call';
import type { previewCalls } from '../../../modules/protocol/preview-calls';
import { filesOfSetup, parseSetup, type PreviewSetup } from '../../../modules/protocol/preview-setup';
import type { FileAccess } from '../files/file-access';
import { fileError } from '../files/file-error';
import { portablePath } from '../files/portable-path';
import { isWithin } from '../files/project';
import { readSetup, writeSetup } from './setup-file';

/** Reading a setup allows its files, so one from the page may name only those that are allowed already. */
export function setupFromPage(text: string, files: FileAccess): PreviewSetup {
  const setup = parseSetup(text, 'The preview setup');
  const unchosen = filesOfSetup(setup).find((file) => file !== portablePath(file) || !files.mayRead(file));
  if (unchosen) throw fileError(unchosen, 'read', 'it was not chosen, and no opened effect refers to it');
  return setup;
}

export function setupCalls(files: FileAccess, presetsFolder: string): HandlersOf<typeof previewCalls> {
  return {
    async readSetup(effectPath) {
      const setup = await readSetup(
        isWithin(presetsFolder, effectPath) ? effectPath : files.checkWritable(effectPath, 'read'),
      );
      for (const file of filesOfSetup(setup)) files.allowAsset(file);
      return setup;
    },
    async saveSetup({ effectPath, setup }) {
      const path = files.checkWritable(effectPath, 'saved');
      // A file that cannot be read may be a good one with a slip in it, and is left for the user to mend.
      await readSetup(path);
      await writeSetup(path, setupFromPage(setup, files));
    },
  };
}
