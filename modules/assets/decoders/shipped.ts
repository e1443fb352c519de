/** Babylon's own copies of the decoders, built into the editor and the commands so that they need no network. */
import { bytesOfUri } from '../bytes';
import { type CreateModule, type DecoderName, runScript, startModule } from './emscripten';

type Load<Value> = Record<DecoderName, () => Promise<{ default: Value }>>;

const binaries: Load<string> = {
  basis: () => import('@babylonjs/core/assets/Basis/basis_transcoder.wasm?url&inline'),
  draco: () => import('@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm?url&inline'),
};

/** A page may not run text, so `tools/build/emscripten-modules.ts` makes modules of the scripts. */
const scripts: Load<string | CreateModule> = import.meta.env.SSR
  ? {
      basis: () => import('@babylonjs/core/assets/Basis/basis_transcoder.js?raw'),
      draco: () => import('@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js?raw'),
    }
  : {
      basis: () => import('@babylonjs/core/assets/Basis/basis_transcoder.js?emscripten'),
      draco: () => import('@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js?emscripten'),
    };

export async function startShipped(name: DecoderName): Promise<unknown> {
  const [{ default: script }, binary] = await Promise.all([scripts[name](), binaries[name]()]);
  return startModule(typeof script === 'string' ? runScript(script) : script, bytesOfUri(binary.default));
}
