import type { FileKind } from '../../modules/format/file-kinds';
import { messageOf } from '../document/messages';
import type { Editor } from './editor';

const dialogs = { image: 'chooseImage', model: 'chooseModel', effect: 'chooseEffect' } as const;

/** Gives `null` if the user cancels. */
export async function chooseAsset({ host, messages, assetFiles }: Editor, kind: FileKind): Promise<string | null> {
  try {
    const path = await host[dialogs[kind]]();
    // The file may be one that was missing or different when it was last read.
    if (path !== null) assetFiles.reload();
    return path;
  } catch (error) {
    messages.showFailure(messageOf(error));
    return null;
  }
}
