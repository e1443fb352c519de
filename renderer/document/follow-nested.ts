import { readNestedFiles } from '../../modules/compiler/nesting/nested-files';
import { nestedFilesOf } from '../../modules/format/nesting';
import type { AssetFiles } from './asset-files';
import type { EffectDocument } from './effect-document';
import { NestingState } from './nesting-state';

/** Reads the document's nested effects again whenever it names others, or a file changes on disk. */
export function followNested(
  document: EffectDocument,
  assetFiles: Pick<AssetFiles, 'read' | 'version' | 'subscribe'>,
): void {
  let asked = '';
  const update = async (): Promise<void> => {
    const files = nestedFilesOf(document.effect).sort();
    const wanted = files.length > 0 ? JSON.stringify([assetFiles.version, files]) : '';
    if (wanted === asked) return;
    asked = wanted;
    if (files.length === 0) return;
    const read = await readNestedFiles(document.effect, assetFiles.read);
    if (asked === wanted) document.useNested(new NestingState(read));
  };
  for (const store of [document, assetFiles]) store.subscribe(() => void update());
  void update();
}
