import { dirname, extname, join } from 'pathe';
import { type Share, share } from '../base/share';
import { assetLimits } from './asset-limits';
import { partsOf } from './models/model-parts';
import type { ReadBytes } from './read-bytes';

interface Sharing<Value> {
  readonly owner: WeakKey;
  /** A `drawn` glTF is made of its images as well as its buffers. */
  readonly kind: 'model' | 'drawn' | 'image';
  readonly readBytes: ReadBytes;
  make(readBytes: ReadBytes): Value | Promise<Value>;
  free?(value: Value): void;
}

/**
 * Shares what is made of a file with all who have the same bytes, in the file and in its parts. The parts are read
 * first, so that each user holds them, and none depends on the requests of another who may leave.
 */
export async function shareFile<Value>(
  reference: string,
  bytes: Uint8Array,
  { owner, kind, readBytes, make, free }: Sharing<Value>,
): Promise<Share & { readonly value: Promise<Value> }> {
  const reads = new Map([[reference, Promise.resolve(bytes)]]);
  const files = [bytes];
  let total = 0;
  for (const name of partsOf(reference, bytes, kind === 'drawn')) {
    const path = join(dirname(reference), name);
    const part = await reads
      .set(path, readBytes(path))
      .get(path)!
      .catch(() => undefined);
    if (!part || (total += part.length) > assetLimits.fileBytes) {
      // Not shared. The loader will say what is wrong.
      owner = {};
      break;
    }
    files.push(part);
  }
  const read: ReadBytes = (path) => reads.get(path) ?? readBytes(path);
  return share(owner, kind + extname(reference).toLowerCase(), files, async () => make(read), free);
}
