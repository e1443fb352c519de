/** What each file dialog says and takes, as a native dialog and as the browser's chooser alike. */
import {
  effectExtensions,
  exportExtensions,
  exportNames,
  type ExportTarget,
  imageExtensions,
  modelExtensions,
  openedExtensions,
} from '../format/file-kinds';

export interface FileDialog {
  readonly title: string;
  /** On its button. */
  readonly action: string;
  /** What its files are called. */
  readonly kind: string;
  readonly extensions: string[];
  /** It names a file to write, which ends in the first extension whatever is typed. */
  readonly writes?: boolean;
  /** It takes a folder, and only shows the files. */
  readonly takesFolder?: boolean;
}

const image = { kind: 'Images', extensions: imageExtensions };
const model = { kind: 'Models', extensions: modelExtensions };
const effect = { kind: 'Kunai effects', extensions: effectExtensions };
const clip = { title: 'Record Clip', action: 'Record', writes: true };
const relink = { title: 'Relink, and Find Other Lost Files in That Folder', action: 'Relink' };

/** Effekseer's files are offered too, since choosing one says what to do with it. */
const importExtensions = ['prefab', 'unity', 'unitypackage', 'json', 'babylon', 'efk', 'efkefc', 'efkproj', 'efkpkg'];

function exporting(target: ExportTarget): FileDialog {
  const kind = exportNames[target];
  return { title: `Export ${kind}`, action: 'Export', kind, extensions: [exportExtensions[target]], writes: true };
}

const dialogs = {
  open: { title: 'Open Effect', action: 'Open', kind: 'Kunai effects and bundles', extensions: openedExtensions },
  save: { title: 'Save Effect', action: 'Save', kind: 'Kunai effects', extensions: effectExtensions, writes: true },
  folder: { title: 'Open Folder', action: 'Open Folder', ...effect, takesFolder: true },
  exportFolder: { title: 'Export Folder To', action: 'Export', ...effect, takesFolder: true, writes: true },
  image: { title: 'Choose Image', action: 'Choose', ...image },
  model: { title: 'Choose Model', action: 'Choose', ...model },
  effect: { title: 'Add Effect', action: 'Add', ...effect },
  'relink:effect': { ...relink, ...effect },
  'relink:image': { ...relink, ...image },
  'relink:model': { ...relink, ...model },
  import: { title: 'Import Effect', action: 'Import', kind: 'Effects of other programs', extensions: importExtensions },
  importFolder: { title: 'Import Effects To', action: 'Import', ...effect, takesFolder: true, writes: true },
  bundle: exporting('bundle'),
  sheet: exporting('sheet'),
  // Its frames are numbered, so the atlas is the one file that has the chosen name.
  sequence: {
    ...exporting('sheet'),
    title: 'Export Sequence',
    kind: 'Atlas of a sequence',
    extensions: ['json', 'png'],
  },
  unity: exporting('unity'),
  gif: { ...clip, kind: 'Animated GIFs', extensions: ['gif'] },
  webm: { ...clip, kind: 'WebM videos', extensions: ['webm'] },
};

export type FilePurpose = keyof typeof dialogs;
export const fileDialogs: Record<FilePurpose, FileDialog> = dialogs;
