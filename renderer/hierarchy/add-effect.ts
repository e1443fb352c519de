import { basename, extname } from 'pathe';
import { expandNested } from '../../modules/compiler/nesting/expand-nested';
import { readNestedFiles } from '../../modules/compiler/nesting/nested-files';
import { FieldError } from '../../modules/fields/validate';
import { effectFromText } from '../document/effect-text';
import { messageOf } from '../document/messages';
import { copyEffect, nestEffect } from '../document/nested-edits';
import { NestingState } from '../document/nesting-state';
import { isWithin } from '../document/paths';
import type { Revision } from '../document/revision';
import type { Editor } from '../shell/editor';

/** The type of a drag that holds the absolute path of an effect. */
export const effectDragType = 'application/x-kunai-effect';

export type Addition = 'reference' | 'copy';

type Parts = Pick<Editor, 'document' | 'assetFiles' | 'messages'>;

/** Adds the effect in a file that the page may read, as one step of undo. It says why if it cannot. */
export async function addEffect({ document, assetFiles, messages }: Parts, path: string, how: Addition): Promise<void> {
  const { generation } = document;
  try {
    const saved = effectFromText(new TextDecoder().decode(await assetFiles.read(path)), path);
    const name = ['', 'Effect', 'Untitled'].includes(saved.name) ? basename(path, extname(path)) : saved.name;
    // Only a whole effect has a Loop switch, so the systems of a copy have to do what it asked.
    const source = how === 'copy' && saved.playback ? await expandNested(saved, assetFiles.read) : saved;
    const edit = (): Revision =>
      how === 'copy' ? copyEffect(document.effect, source, name) : nestEffect(document.effect, path, name);
    const nesting = new NestingState(await readNestedFiles(edit().effect, assetFiles.read));
    if (document.generation !== generation) return;
    const revision = edit();
    const { problems } = nesting.expand(revision.effect, document.path);
    const problem = how === 'reference' && problems.find((each) => isWithin(each.path, revision.selection!));
    if (problem) throw new FieldError([], problem.message);
    document.commit(revision);
    document.useNested(nesting);
    messages.showRefusal(undefined);
  } catch (error) {
    messages.showRefusal(
      `${basename(path)} cannot be added: ${error instanceof FieldError ? error.reason : messageOf(error)}`,
    );
  }
}

/** In a tab of its own. */
export async function openNested({ host, files, messages }: Editor, path: string): Promise<void> {
  const presets = await host.presets().catch(() => []);
  if (presets.some((preset) => preset.path === path))
    messages.showRefusal('Save this effect first. That puts a copy of the preset beside it, which you can edit.');
  else await files.openRecent(path);
}
