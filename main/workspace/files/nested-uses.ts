import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { keyOf, readNestedFiles } from '../../../modules/compiler/nesting/nested-files';
import { allSystems, type Effect } from '../../../modules/format/effect';

export interface NestedUse {
  /** As the outermost effect would name it. */
  readonly reference: string;
  readonly use: { readonly owner: string; readonly field: string };
}

/** The effects that a saved one nests, at any depth, each once. They need not all exist. */
export async function nestedUses(saved: Effect, readBytes: ReadBytes): Promise<NestedUse[]> {
  const inner = [...(await readNestedFiles(saved, readBytes)).values()].flatMap((file) =>
    'effect' in file ? file.effect : [],
  );
  const uses = new Map<string, NestedUse>();
  for (const { system } of [saved, ...inner].flatMap(allSystems)) {
    const reference = system.nested && keyOf(system.nested.file);
    if (reference && !uses.has(reference))
      uses.set(reference, { reference, use: { owner: system.name, field: 'nested.file' } });
  }
  return [...uses.values()];
}
