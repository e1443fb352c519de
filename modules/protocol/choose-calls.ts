import type { ChosenFile } from './chooser-api';
import { fileDialogs, type FilePurpose } from './file-dialogs';
import type { Host, OpenedEffect } from './host-api';

/** Shows a file dialog and allows what the user picks. `name` is a suggestion. */
export type ChooseFile = (purpose: FilePurpose, name?: string) => Promise<ChosenFile | null>;

/** The calls that are one file dialog each, for either host. */
export function chooseCalls(choose: ChooseFile): Pick<Host, 'open' | Extract<keyof Host, `choose${string}`>> {
  const choosePath = async (purpose: FilePurpose, name?: string): Promise<string | null> =>
    ((await choose(purpose, name)) as { path: string } | null)?.path ?? null;
  return {
    open: () => choose('open') as Promise<OpenedEffect | null>,
    chooseSavePath: (name) => choosePath('save', name),
    chooseExportPath: ({ target, name }) => choosePath(target, `${name}.${fileDialogs[target].extensions[0]}`),
    chooseFolder: (name) => choosePath('folder', name),
    chooseExportFolder: () => choosePath('exportFolder'),
    chooseImage: () => choosePath('image'),
    chooseModel: () => choosePath('model'),
    chooseEffect: () => choosePath('effect'),
    chooseLostAsset: (kind) => choosePath(`relink:${kind}`),
    chooseImport: () => choosePath('import'),
    chooseImportFolder: () => choosePath('importFolder'),
  };
}
