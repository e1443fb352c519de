import { basename } from 'pathe';
import type { Note } from '../base/report';
import { filesInUse } from '../format/asset-uses';
import type { Effect } from '../format/effect';
import { mapReferences } from '../format/references';

/** Empties each field that names a file which nothing uses, so that an export refers to nothing that it lacks. */
export function withoutUnusedFiles(effect: Effect): { effect: Effect; notes: Note[] } {
  const used = new Set(filesInUse(effect));
  const unused = new Set<string>();
  const emptied = mapReferences(effect, (reference, { default: none }) =>
    used.has(reference) ? reference : (unused.add(basename(reference)), none),
  );
  const notes = [...unused].map((name): Note => ({
    kind: 'left out',
    text: 'Nothing that is on uses it.',
    subjects: [name],
  }));
  return { effect: emptied, notes };
}
