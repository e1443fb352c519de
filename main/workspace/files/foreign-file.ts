import { EffectError } from '../../../modules/base/effect-error';
import { readRegularFile } from './read-file';

/** Says what a file is, if it fails to open as an effect because it is another program's. */
export async function namingForeignFile<Opened>(path: string, open: () => Promise<Opened>): Promise<Opened> {
  try {
    return await open();
  } catch (error) {
    if (!(error instanceof EffectError)) throw error;
    const { mostJsonBytes, openingRefusal } = await import('../../../modules/authoring/recognize/recognize');
    const bytes = await readRegularFile(path, mostJsonBytes).catch(() => undefined);
    throw (bytes && openingRefusal(bytes, path)) ?? error;
  }
}
