/** Tells the files of other programs apart by their content, and says what to do with each. */
import { extname } from 'pathe';
import { EffectError } from '../../base/effect-error';
import { startsAsBundle } from '../../format/bundle/signature';
import { effekseerExtensions, effekseerFileOf } from './effekseer';
import { type JsonKind, recognizeJson } from './json-kinds';

export const mostJsonBytes = 64 * 2 ** 20;

export type UnityKind = 'unityPrefab' | 'unityScene' | 'unityPackage';

export interface ImportableJson {
  readonly kind: 'quarks' | 'babylon';
  readonly json: unknown;
}

const unityKinds: Record<string, UnityKind> = {
  '.prefab': 'unityPrefab',
  '.unity': 'unityScene',
  '.unitypackage': 'unityPackage',
};

const jsonNames: Record<JsonKind, string> = {
  effect: 'a Kunai effect',
  quarks: 'a file of three.quarks',
  babylon: 'a particle system of Babylon.js',
  nodeParticles: "a graph of Babylon's Node Particle Editor",
};

const importable =
  "Kunai imports Unity's prefabs, scenes and packages, and the JSON of Babylon.js particle systems and of three.quarks.";
const effekseerAdvice =
  'Kunai cannot convert it. Rebuild it here with its textures, or record a sprite sheet in Effekseer and use that as a texture.';
const nodeAdvice =
  'Kunai cannot convert a graph. Build it in Babylon.js, and import the JSON that serialize() gives for a ParticleSystem with the same settings.';

/** Needs only the start of the file. A name counts where the content says nothing, so that Unity's reader names the fault. */
export function unityKindOf(start: Uint8Array, name: string): UnityKind | undefined {
  if (start[0] === 0x1f && start[1] === 0x8b) return 'unityPackage';
  const text = new TextDecoder().decode(start).trimStart();
  // A scene starts with its occlusion and render settings.
  if (/^%YAML/.test(text) && /^--- !u!(29|104) /m.test(text)) return 'unityScene';
  const named = unityKinds[extname(name).toLowerCase()];
  if (/^%YAML/.test(text)) return named === 'unityScene' ? named : 'unityPrefab';
  return /^[{[]/.test(text) || effekseerFileOf(start) ? undefined : named;
}

type Recognized =
  | ImportableJson
  | { readonly kind: 'effect' }
  /** A `foreign` file is known to be another program's, whole or not. */
  | { readonly kind: 'foreign' | 'unknown'; readonly refusal: string };

function recognize(bytes: Uint8Array, name: string): Recognized {
  const foreign = (refusal: string): Recognized => ({ kind: 'foreign', refusal });
  const unknown = (refusal: string): Recognized => ({ kind: 'unknown', refusal });
  const effekseer = effekseerFileOf(bytes);
  if (effekseer?.isWhole) return foreign(`this is ${effekseer.what}. ${effekseerAdvice}`);
  if (effekseer) return foreign(`it starts as ${effekseer.what}, but it is damaged or cut short.`);
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') return unknown('the file is empty.');
  if (text.startsWith('version https://git-lfs')) return unknown('it is a Git LFS pointer. Run "git lfs pull".');
  // JSON that was pasted with a comment or a Markdown fence above it gets the parser's own message.
  if (!/^\s*([{[]|\/[/*]|```)/.test(text)) {
    if (effekseerExtensions.includes(extname(name).slice(1).toLowerCase()))
      return foreign("it is named as a file of Effekseer, but it is damaged: its content is not Effekseer's.");
    if (startsAsBundle(bytes)) return unknown('it is a zip file. Open it if it is a bundle, or else unpack it first.');
    const isWide = /^\uFFFD\uFFFD\0?[{[\s]/.test(text);
    return unknown(
      isWide ? 'it is not UTF-8 text. Save it as UTF-8.' : `it is not a known kind of file. ${importable}`,
    );
  }
  const read = recognizeJson(text);
  if (read.kind === 'effect') return { kind: 'effect' };
  if (read.damage !== undefined) {
    if (!read.kind) return unknown(`it is damaged: ${read.damage}`);
    return foreign(`it starts as ${jsonNames[read.kind]}, but it is damaged: ${read.damage}`);
  }
  if (read.kind === 'nodeParticles') return foreign(`this is ${jsonNames.nodeParticles}. ${nodeAdvice}`);
  return read.kind ? { kind: read.kind, json: read.json } : unknown(`it is JSON, but of no particles. ${importable}`);
}

/** For a file that is not Unity's. Throws an `EffectError` that says what it is, if it cannot be imported. */
export function importableJsonOf(bytes: Uint8Array, name: string): ImportableJson {
  const file = recognize(bytes, name);
  if ('json' in file) return file;
  throw new EffectError(`${name}: ${'refusal' in file ? file.refusal : 'this is a Kunai effect already. Open it.'}`);
}

/** For a file that was opened as an effect. None unless it is another program's. */
export function openingRefusal(bytes: Uint8Array, name: string): EffectError | undefined {
  const refusal = (cause: string): EffectError => new EffectError(`${name}: ${cause}`);
  const unity = unityKindOf(bytes.subarray(0, 4096), '');
  if (unity === 'unityScene') return refusal('this is a Unity scene. Import it first.');
  if (unity === 'unityPackage') return refusal('this is a gzip archive. If it is a Unity package, import it first.');
  const file = recognize(bytes, name);
  if ('json' in file) return refusal(`this is ${jsonNames[file.kind]}. Import it first.`);
  return file.kind === 'foreign' ? refusal(file.refusal) : undefined;
}
