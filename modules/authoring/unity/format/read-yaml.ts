/** Unity's text files, which are YAML only once they are split into their documents. */
import { FAILSAFE_SCHEMA, load, type YAMLException } from 'js-yaml';
import { EffectError } from '../../../base/effect-error';
import { type Raw, recordAt } from './raw';

export interface UnityDocument {
  readonly id: string;
  /** Such as `ParticleSystem`. */
  readonly type: string;
  /** A stand-in for an object of a nested prefab. */
  readonly stripped: boolean;
  readonly text: string;
  /** Most documents are never needed, and those of scripts are not always valid YAML. */
  parse(): Raw;
}

/** A name or an override's text that Unity reads as it stands, and that YAML would take for its own marks. */
const bareText = /^( *(?:m_Name|value): )((?:[@%*`!|>&]|[-?](?= |$)|(?=[^'"[{\s].*: )).*)$/gm;

export function parseYaml(text: string, file: string, firstLine = 1): unknown {
  try {
    // Old materials repeat `data:` within one map. With a dash before it, each is an item of a list.
    const listed = text.replace(/^( +)data:(?=\r?\n +first:)/gm, '$1- data:');
    const quoted = listed.replace(bareText, (_, key, value) => key + JSON.stringify(value));
    return load(quoted, { schema: FAILSAFE_SCHEMA, json: true });
  } catch (error) {
    const { mark, reason } = error as YAMLException;
    throw new EffectError(
      `${file}:${firstLine + (mark?.line ?? 0)}: the file is damaged: ${reason ?? 'it nests too deep'}.`,
    );
  }
}

export function guidInMeta(bytes: Uint8Array): string | undefined {
  return /^guid: *["']?([\da-f]{32})/im.exec(new TextDecoder().decode(bytes.subarray(0, 512)))?.[1].toLowerCase();
}

export const isLfsPointer = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, 40)).startsWith('version https://git-lfs');

export const lfsAdvice = 'it is a Git LFS pointer, not the file itself. Run "git lfs pull" in the project';

function whyUnreadable(bytes: Uint8Array, text: string): string | undefined {
  if (text.trim() === '') return 'the file is empty';
  if (isLfsPointer(bytes)) return lfsAdvice;
  // A binary file starts with a size, highest byte first. UTF-16 can start with a zero too.
  if (bytes[0] === 0 && !text.startsWith('\0%\0Y')) {
    const version = /\d+\.\d+\.\d+[abfpx]\d+/.exec(text.slice(0, 100))?.[0];
    return `it is in Unity's binary format${version ? ` (Unity ${version})` : ''}. In Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, save the project, and import it again`;
  }
  if (bytes.subarray(0, 100).includes(0)) return 'it is not UTF-8 text, which is what Unity writes';
  if (!/^--- !u!/m.test(text)) return 'it is not a Unity file, which starts with "%YAML 1.1" and has "--- !u!" lines';
  if (/^<{7} /m.test(text)) return 'it has an unresolved merge conflict. Resolve it, and import it again';
  return undefined;
}

export function readDocuments(bytes: Uint8Array, file: string): UnityDocument[] {
  const whole = new TextDecoder().decode(bytes);
  const cause = whyUnreadable(bytes, whole);
  if (cause) throw new EffectError(`${file}: ${cause}.`);

  let nextLine = 1;
  return whole.split(/^(?=--- !u!)/m).flatMap((text) => {
    const line = nextLine;
    for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) nextLine++;
    if (!text.startsWith('--- !u!')) return [];
    const head = /^--- !u!-?\d+ &(-?\d{1,20})( stripped)?\s+(\w+):/.exec(text);
    if (!head) throw new EffectError(`${file}:${line}: the file is damaged: an object has no id or no type.`);
    const [{ length }, id, stripped, type] = head;
    const parse = (): Raw => recordAt(parseYaml(text.slice(length - type.length - 1), file, line + 1), type);
    return { id, type, stripped: !!stripped, text, parse };
  });
}
