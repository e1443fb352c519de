import { messageOf } from '../document/messages';
import type { Editor } from './editor';

/** Gives `null` if the user cancels. */
export async function chooseAsset(
  { host, messages, assetFiles }: Editor,
  kind: 'image' | 'model',
): Promise<string | null> {
  try {
    const path = await (kind === 'model' ? host.chooseModel() : host.chooseImage());
    // The file may be one that was missing or different when it was last read.
    if (path !== null) assetFiles.reload();
    return path;
  } catch (error) {
    messages.showFailure(messageOf(error));
    return null;
  }
}
