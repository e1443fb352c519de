import { allSystems, type System } from '../../modules/format/effect';
import { foldsOf } from '../document/folds';
import { valueAt } from '../document/paths';
import { copySelection, lastCopied, pasteClip } from '../inspector/clipboard';
import type { Editor } from '../shell/editor';
import type { MenuItem } from '../ui/drop-menu';
import { openNested } from './add-effect';

/** What the list itself does, by a button or a key too. */
export type SystemCommands = Record<
  | 'addSystem'
  | 'addChild'
  | 'addEffect'
  | 'rename'
  | 'duplicate'
  | 'delete'
  | 'group'
  | 'ungroup'
  | 'unpack'
  | 'solo'
  | 'mute',
  () => void
>;

/** For the selected systems, or with `isOnRow` false, for the space below them. */
export function systemMenu(editor: Editor, commands: SystemCommands, isOnRow: boolean): MenuItem[][] {
  const { document, preview } = editor;
  const { effect, selected, selectedPaths } = document;
  const folds = foldsOf(document);
  const branches = allSystems(effect).flatMap(({ system, path }) =>
    system.nested || system.children.length > 0 ? [path] : [],
  );
  const item = (name: string, choose: (() => void) | false | undefined, caption?: string): MenuItem => ({
    name,
    caption,
    choose: choose || undefined,
  });
  const paste = item('Paste', lastCopied() !== undefined && (() => pasteClip(editor, lastCopied()!)), 'Ctrl+V');
  const adding = [item('Add System', commands.addSystem), item('Add Effect…', commands.addEffect)];
  const folding = [
    item('Fold All', branches.some((path) => !folds.isFolded(path)) && (() => folds.setFolded(branches, true))),
    item('Unfold All', branches.some((path) => folds.isFolded(path)) && (() => folds.setFolded(branches, false))),
  ];
  if (!isOnRow || !selected) return [adding, [paste], folding];
  const { nested } = selected.system;
  const hasGroup = selectedPaths.some((path) => valueAt<System>(effect, path).group);
  return [
    nested
      ? [item('Open Effect', () => void openNested(editor, nested.file)), item('Unpack into a Copy', commands.unpack)]
      : [],
    [
      item('Rename', commands.rename, 'F2'),
      item('Duplicate', commands.duplicate, 'Ctrl+D'),
      item('Cut', () => copySelection('cut'), 'Ctrl+X'),
      item('Copy', () => copySelection('copy'), 'Ctrl+C'),
      paste,
      item('Delete', commands.delete, 'Delete'),
    ],
    [item('Group', commands.group, 'Ctrl+G'), item('Ungroup', hasGroup && commands.ungroup, 'Ctrl+Shift+G')],
    [
      item(preview.visibility.isSoloed(selected.path) ? 'End Solo' : 'Solo', commands.solo, 'S'),
      item(preview.visibility.isMuted(selected.path) ? 'Unmute' : 'Mute', commands.mute, 'M'),
    ],
    [item('Add Child', !nested && commands.addChild), ...adding],
    branches.length > 0 ? folding : [],
  ];
}
