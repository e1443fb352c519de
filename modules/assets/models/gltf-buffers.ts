/** Which other files a `.gltf` may draw on. The loader and the hosts that read for it share this rule. */
import { dirname, join, normalize } from 'pathe';

const leavesFolder = /^\/|^\.\.\/|:/;

export function isEmbedded(uri: string): boolean {
  return /^data:[^,]*;base64,/i.test(uri);
}

/** Models come from anywhere, so a buffer must be a `.bin` in the model's folder or below it. */
export function bufferFile(modelPath: string, uri: string): string {
  const path = normalize(decodeURIComponent(uri));
  if (leavesFolder.test(path) || !/\.bin$/i.test(path)) {
    throw new Error(`its buffer "${uri.slice(0, 200)}" is not a .bin file in the model's folder or below it`);
  }
  return join(dirname(modelPath), path);
}

/** And a texture must be an image there. */
export function imageFile(modelPath: string, uri: string): string {
  const path = normalize(decodeURIComponent(uri));
  if (leavesFolder.test(path) || !/\.(png|jpe?g|webp|ktx2)$/i.test(path)) {
    throw new Error("it is not a PNG, JPEG, WebP or KTX2 file in the model's folder or below it");
  }
  return join(dirname(modelPath), path);
}

/** The JSON of a `.gltf`, or the first chunk of a `.glb`. */
export function jsonOf(model: Uint8Array): unknown {
  const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  if (decode(model.subarray(0, 4)) !== 'glTF') return JSON.parse(decode(model));
  return JSON.parse(decode(model.subarray(20, 20 + new DataView(model.buffer, model.byteOffset).getUint32(12, true))));
}

function keepingTo(rule: typeof imageFile, modelPath: string, uris: readonly string[]): string[] {
  return uris.flatMap((uri) => {
    try {
      return rule(modelPath, uri);
    } catch {
      return [];
    }
  });
}

/** Those that keep the rule; loading the model says what is wrong with the rest. */
export function imageFilesOf(modelPath: string, model: Uint8Array): string[] {
  return keepingTo(imageFile, modelPath, urisOf(model, 'images'));
}

export function bufferFilesOf(modelPath: string, model: Uint8Array): string[] {
  return keepingTo(bufferFile, modelPath, urisOf(model, 'buffers'));
}

/** Every file that it names, as it names them, whether they keep the rules or not. */
export function urisOf(model: Uint8Array, list: 'buffers' | 'images'): string[] {
  try {
    const entries = (jsonOf(model) as Record<string, { uri?: unknown }[]>)[list];
    return entries.flatMap(({ uri }) => (typeof uri === 'string' && !/^data:/i.test(uri) ? uri : []));
  } catch {
    return [];
  }
}
