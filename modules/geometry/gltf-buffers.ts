/** Which other files a `.gltf` may draw on. The loader and the hosts that read for it share this rule. */
import { dirname, join, normalize } from 'pathe';

export function isEmbedded(uri: string): boolean {
  return /^data:[^,]*;base64,/i.test(uri);
}

/** Models come from anywhere, so a buffer must be a `.bin` in the model's folder or below it. */
export function bufferFile(modelPath: string, uri: string): string {
  const path = normalize(decodeURIComponent(uri));
  if (/^\/|^\.\.\/|:/.test(path) || !/\.bin$/i.test(path)) {
    throw new Error(`its buffer "${uri.slice(0, 200)}" is not a .bin file in the model's folder or below it`);
  }
  return join(dirname(modelPath), path);
}

/** None for a model that breaks the rule or cannot be parsed; loading it says why. */
export function bufferFilesOf(modelPath: string, gltf: Uint8Array): string[] {
  try {
    const { buffers } = JSON.parse(new TextDecoder().decode(gltf)) as { buffers: { uri?: string }[] };
    return buffers.flatMap(({ uri }) => (uri && !isEmbedded(uri) ? bufferFile(modelPath, uri) : []));
  } catch {
    return [];
  }
}
