import { basename } from 'pathe';
import type { FileKind } from '../../modules/format/file-kinds';
import { mapReferences, referencedFiles } from '../../modules/format/references';
import { messageOf, relinked } from '../document/messages';
import type { Editor } from './editor';

/** Asks for a lost file, and finds the other lost ones in its folder. It is one step of undo. */
export async function relink(editor: Editor, lost: string, kind: FileKind): Promise<void> {
  const { host, document, assetFiles, messages } = editor;
  try {
    if ((await host.chooseLostAsset(kind)) === null) return;
    const moved = await host.findLostAssets({ lost, named: referencedFiles(document.effect) });
    assetFiles.reload();
    document.commit({ effect: mapReferences(document.effect, (file) => moved[file] ?? file) });
    const others = Object.keys(moved).flatMap((file) => (file === lost ? [] : basename(moved[file])));
    const text = `Also found in that folder: ${others.join(', ')}.`;
    if (others.length > 0) messages.offer(relinked, { text, choices: {}, dismiss: () => messages.withdraw(relinked) });
  } catch (error) {
    messages.showFailure(messageOf(error));
  }
}
