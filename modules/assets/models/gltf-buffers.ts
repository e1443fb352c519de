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
  if (leavesFolder.test(path) || !/\.(png|jpe?g|webp)$/i.test(path)) {
    throw new Error("it is not a PNG, JPEG or WebP file in the model's folder or below it");
  }
  return join(dirname(modelPath), path);
}

/** The JSON of a `.gltf`, or the first chunk of a `.glb`. */
function jsonOf(model: Uint8Array): unknown {
  const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  if (decode(model.subarray(0, 4)) !== 'glTF') return JSON.parse(decode(model));
  return JSON.parse(decode(model.subarray(20, 20 + new DataView(model.buffer, model.byteOffset).getUint32(12, true))));
}

/** Those that keep the rule; loading the model says what is wrong with the rest. */
export function imageFilesOf(modelPath: string, model: Uint8Array): string[] {
  const orNone = (find: () => string[]): string[] => {
    try {
      return find();
    } catch {
      return [];
    }
  };
  return orNone(() =>
    (jsonOf(model) as { images: { uri: string }[] }).images.flatMap(({ uri }) =>
      orNone(() => [imageFile(modelPath, uri)]),
    ),
  );
}

/** None for a model that breaks the rule or cannot be parsed; loading it says why. */
export function bufferFilesOf(modelPath: string, gltf: Uint8Array): string[] {
  try {
    const { buffers } = jsonOf(gltf) as { buffers: { uri?: string }[] };
    return buffers.flatMap(({ uri }) => (uri && !isEmbedded(uri) ? bufferFile(modelPath, uri) : []));
  } catch {
    return [];
  }
}
