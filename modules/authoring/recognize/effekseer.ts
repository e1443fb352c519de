/** Kunai does not convert Effekseer's files. It knows them, so that it can say so, and say when one is damaged. */
import { lettersAt, viewOf } from '../../assets/bytes';
import { listZip } from '../../format/bundle/unzip';
import { startsAsBundle } from '../../format/bundle/signature';

export const effekseerExtensions = ['efk', 'efkefc', 'efkproj', 'efkpkg'];

export interface EffekseerFile {
  readonly what: string;
  readonly isWhole: boolean;
}

/** After the signature and the version come chunks: four letters, a length, and that many bytes. */
function hasWholeChunks(bytes: Uint8Array): boolean {
  let at = 8;
  while (at + 8 <= bytes.length) at += 8 + viewOf(bytes).getUint32(at + 4, true);
  return at > 8 && at === bytes.length;
}

function isPackage(bytes: Uint8Array): boolean {
  try {
    return startsAsBundle(bytes) && listZip(bytes).some(({ name }) => name === 'metafile.json');
  } catch {
    return false;
  }
}

export function effekseerFileOf(bytes: Uint8Array): EffekseerFile | undefined {
  const signature = lettersAt(bytes, 0);
  // It states no length, so only a stump is known to be one.
  if (signature === 'SKFE') return { what: 'an exported Effekseer effect', isWhole: bytes.length > 8 };
  if (signature === 'EFKE') return { what: 'an Effekseer effect', isWhole: hasWholeChunks(bytes) };
  if (isPackage(bytes)) return { what: 'an Effekseer package', isWhole: true };
  const [start, end] = [bytes.subarray(0, 512), bytes.subarray(-512)].map((part) => new TextDecoder().decode(part));
  if (!/^\s*(<\?xml[^>]*>\s*)?<EffekseerProject[\s/>]/.test(start)) return undefined;
  return { what: 'an Effekseer project', isWhole: /<(\/EffekseerProject\s*|EffekseerProject\s*\/)>\s*$/.test(end) };
}
