import { existsSync } from 'node:fs';
import { referenceTo } from '../../../modules/format/references';
import { filesOfSetup, mapSetupFiles, serializeSetup, setupPathOf } from '../../../modules/protocol/preview-setup';
import { readEffectText } from '../files/read-file';
import { readSetup } from './setup-file';

export interface SetupMoves {
  readonly mended: { path: string; before: string; content: string }[];
  readonly renames: { from: string; to: string }[];
}

/** What keeps each effect's setup beside it and its references whole, once files have gone to their `placeOf`. */
export async function movesOfSetups(
  effects: readonly string[],
  placeOf: (path: string) => Promise<string>,
): Promise<SetupMoves> {
  const moves: SetupMoves = { mended: [], renames: [] };
  for (const effect of effects.filter((each) => existsSync(setupPathOf(each)))) {
    const [path, newPath] = [setupPathOf(effect), setupPathOf(await placeOf(effect))];
    const movesAlone = (await placeOf(path)) !== newPath;
    if (movesAlone && path.toLowerCase() !== newPath.toLowerCase() && existsSync(newPath))
      throw new Error(`Its preview setup would replace ${newPath}.`);
    if (movesAlone) moves.renames.push({ from: path, to: newPath });
    // One that cannot be read goes along as it is.
    const setup = await readSetup(effect).catch(() => undefined);
    if (!setup) continue;
    const places = new Map<string, string>();
    for (const file of filesOfSetup(setup)) places.set(file, await placeOf(file));
    const old = serializeSetup(mapSetupFiles(setup, (file) => referenceTo(path, file)));
    const content = serializeSetup(mapSetupFiles(setup, (file) => referenceTo(newPath, places.get(file)!)));
    if (content !== old) moves.mended.push({ path, before: await readEffectText(path), content });
  }
  return moves;
}
