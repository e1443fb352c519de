import { isAbsolute } from 'pathe';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { mapReferences, referencedFiles, referenceTo, resolveReference } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { isOnAnotherShare } from '../files/portable-path';

/** Gives the path that a file will have. Both are absolute. */
export type PlaceOf = (path: string) => Promise<string>;

/** The new spelling of each reference that would no longer lead to its file. */
export async function changedReferences(effect: Effect, path: string, placeOf: PlaceOf): Promise<Map<string, string>> {
  const newPath = await placeOf(path);
  const changes = new Map<string, string>();
  for (const reference of referencedFiles(effect)) {
    const file = resolveReference(path, reference);
    const place = isOnAnotherShare(file, path) ? file : await placeOf(file);
    if (resolveReference(newPath, reference) === place) continue;
    changes.set(reference, isAbsolute(reference) ? place : referenceTo(newPath, place));
  }
  return changes;
}

/** Only the references change, so the file keeps its layout. It is written afresh if another text in it reads the same. */
export function withReferences(text: string, effect: Effect, changes: ReadonlyMap<string, string>): string {
  const wanted = serializeEffect(mapReferences(effect, (reference) => changes.get(reference) ?? reference));
  const edited = text.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => {
    const changed = changes.get(JSON.parse(quoted));
    return changed === undefined ? quoted : JSON.stringify(changed);
  });
  try {
    return serializeEffect(parseEffect(edited, '')) === wanted ? edited : wanted;
  } catch {
    return wanted;
  }
}
