/** three's own transcoder, which a game's bundler serves. */
import type { WebGLRenderer } from 'three';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { causeOf } from '../../assets/decoders/cause';
import { UnsupportedError } from '../../assets/images/unsupported';
import { memoized } from '../../base/memoized';

export const ktx2LoaderFor = memoized((renderer: WebGLRenderer) => new KTX2Loader().detectSupport(renderer));

/** Gives the RGBA bytes of the largest level. */
export async function decodeKtx2(bytes: Uint8Array): Promise<Uint8Array> {
  // It is told that the device has no compressed formats.
  const loader = Object.assign(new KTX2Loader(), { workerConfig: {} as KTX2Loader['workerConfig'] });
  try {
    const { mipmaps } = await new Promise<{ mipmaps: { data: ArrayLike<number> }[] }>((resolve, reject) =>
      loader.parse(bytes.slice().buffer, resolve, reject),
    );
    return Uint8Array.from(mipmaps[0].data);
  } catch (cause) {
    throw new UnsupportedError(`three's KTX2 decoder failed on it (${causeOf(cause)})`, { cause });
  } finally {
    loader.dispose();
  }
}
