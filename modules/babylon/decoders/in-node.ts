import type { DecoderName } from '../../assets/decoders/emscripten';
import { runScript, startModule } from '../../assets/decoders/emscripten';

const files: Record<DecoderName, [script: string, binary: string]> = {
  basis: ['Basis/basis_transcoder.js', 'Basis/basis_transcoder.wasm'],
  draco: ['Draco/draco_wasm_wrapper_gltf.js', 'Draco/draco_decoder_gltf.wasm'],
};

/** Babylon loads its decoders by script tags, which Node lacks. Its package holds the files. */
export async function startInNode(name: DecoderName): Promise<unknown> {
  const { resolve } = process.getBuiltinModule('module').createRequire(import.meta.url);
  const { readFile } = process.getBuiltinModule('fs/promises');
  const [script, binary] = await Promise.all(
    files[name].map((file) => readFile(resolve(`@babylonjs/core/assets/${file}`))),
  );
  return startModule(runScript(script.toString()), binary);
}
