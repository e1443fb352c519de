import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { KhronosTextureContainer2 } from '@babylonjs/core/Misc/khronosTextureContainer2.js';
import { Tools } from '@babylonjs/core/Misc/tools.js';
import { causeOf } from '../../assets/decoders/cause';
import { UnsupportedError } from '../../assets/images/unsupported';
import { decodeKtx2ToRgba, ktx2UsesWorkers } from '../late-internals';

/** Babylon's decoder, as the game has configured it. Rejects with the cause. */
export async function startKtx2(): Promise<KhronosTextureContainer2> {
  // It asks an engine only which compressed formats it has.
  const container = new KhronosTextureContainer2({ getCaps: () => ({}) } as AbstractEngine);
  const { WorkerPool, URLConfig } = KhronosTextureContainer2;
  // A worker that cannot load the script never answers, so the page tries it first.
  if (!WorkerPool && ktx2UsesWorkers(KhronosTextureContainer2) && !('KTX2DECODER' in globalThis)) {
    await Tools.LoadBabylonScriptAsync(URLConfig.jsDecoderModule).catch((cause) => {
      const url = Tools.GetBabylonScriptURL(URLConfig.jsDecoderModule);
      throw new UnsupportedError(`Babylon's KTX2 decoder could not be loaded from ${url}`, { cause });
    });
  }
  return container;
}

export async function decodeKtx2(bytes: Uint8Array): Promise<Uint8Array> {
  const container = await startKtx2();
  try {
    const { mipmaps, errors } = await decodeKtx2ToRgba(container, bytes);
    if (errors || !mipmaps[0]?.data) throw new Error(errors ?? 'it gave no image');
    return mipmaps[0].data;
  } catch (cause) {
    throw new UnsupportedError(`Babylon's KTX2 decoder failed on it (${causeOf(cause)})`, { cause });
  }
}
