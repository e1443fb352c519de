/** The whole of what the editor's page may ask of the machine, in Electron and in a browser alike. */
import type { ExportTarget } from '../format/file-kinds';
import type { BakedSheet } from '../authoring/sheet/atlas-json';
import type { Note } from '../base/report';

export type { ExportTarget };

/** An effect file as it was when it was last read or written. */
export interface FileVersion {
  /** Absolute, with `/` between folders on every platform. */
  path: string;
  /** Differs when the text does. */
  version: string;
}

/** An effect file that the user chose. */
export interface OpenedFile extends FileVersion {
  text: string;
}

/** With no file to save over: a bundle, whose references are absolute, or what a browser does not tell the place of. */
export interface UntitledEffect {
  name: string;
  text: string;
}

export type OpenedEffect = OpenedFile | UntitledEffect;

export interface ImportedEffect {
  file: OpenedFile;
  systems: number;
  notes: readonly Note[];
}

export interface SaveRequest {
  /** A path that `open` or `chooseSavePath` gave out. */
  path: string;
  text: string;
  /** The only version that may be overwritten. Left out, any may. */
  replaces?: string;
}

export type ExportContent = { target: 'bundle' | 'unity' } | { target: 'sheet'; sheet: BakedSheet };

export type ExportRequest = ExportContent & {
  /** The effect, with absolute references. */
  text: string;
  /** The path that `chooseExportPath` gave out last. */
  path: string;
  /** The user has agreed to replace the files that go with it too. */
  replace?: boolean;
};

/** With `wouldReplace`, nothing was written. */
export type ExportReply = { summary: string; notes: readonly Note[] } | { wouldReplace: string[] };

export interface Preset {
  path: string;
  name: string;
  /** For `readAsset`. */
  thumbnail: string;
  systems: number;
  usesGpu: boolean;
}

export interface RecoveredWork {
  /** The effect, with absolute references. */
  text: string;
  /** The file that it is an edit of. */
  file?: FileVersion;
}

export interface Autosave extends RecoveredWork {
  /** A UUID for each page. */
  id: string;
  name: string;
}

/** An autosave that its editor left behind. */
export interface LostWork {
  id: string;
  name: string;
  /** As `Date.now()`. */
  time: number;
}

/** In pixels, by the panel's name. */
export type PanelSizes = Record<string, number>;

export type MenuCommand =
  'new' | 'presets' | 'open' | 'import' | `export:${ExportTarget}` | 'save' | 'saveAs' | 'undo' | 'redo' | 'shortcuts';

/**
 * `saveAndClose` follows a choice of Save in the closing prompt: the page saves, then calls `close`. `reading` comes
 * during `open`, once the user has chosen.
 */
export type HostEvent =
  | { type: 'command'; command: MenuCommand | 'saveAndClose' }
  | { type: 'opened'; file: OpenedEffect }
  | { type: 'openRecent'; path: string }
  | { type: 'reading'; path: string }
  | { type: 'failed'; message: string };

export type UnsavedChoice = 'save' | 'discard' | 'cancel';
export type OverwriteChoice = 'overwrite' | 'saveAs' | 'cancel';

/** Calls that fail reject with an `Error` whose message is ready to show. A cancelled dialog gives `null`. */
export interface Host {
  /** The file named on the command line, if any. */
  launchFile(): Promise<OpenedEffect | null>;
  open(): Promise<OpenedEffect | null>;
  openDropped(file: File): Promise<OpenedEffect>;
  /** Reads again a file that was opened or saved, now or lately. */
  reopen(path: string): Promise<OpenedEffect>;
  /** Newest first. */
  recentFiles(): Promise<string[]>;
  clearRecentFiles(): Promise<void>;
  chooseSavePath(suggestedName: string): Promise<string | null>;
  /** Writes atomically and gives the new version, or `null` if the file is not the one that it `replaces`. */
  save(request: SaveRequest): Promise<string | null>;
  /** Of a file that may be saved. `null` if it is gone. */
  versionOnDisk(path: string): Promise<string | null>;

  /** Asks for an image, and allows `readAsset` to read it. Returns its absolute path. */
  chooseImage(): Promise<string | null>;
  /** The same for a glTF, OBJ or FBX model. */
  chooseModel(): Promise<string | null>;
  /** The same for an image or a model that the user dropped. */
  takeDroppedAsset(file: File): Promise<string>;
  /** Reads a file that the user chose, that an opened effect refers to, or that is a buffer of such a `.gltf`. */
  readAsset(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Those of the files that changed, came or went since they were read or last reported. */
  changedAssets(paths: string[]): Promise<string[]>;
  /** Copies those of `assets` that lie in the app's own folders beside the effect at `path`. Gives each one's copy. */
  copyBorrowedAssets(request: { path: string; assets: string[] }): Promise<Record<string, string>>;

  /** Asks for a Unity prefab and converts it, writing nothing yet. Returns its path. */
  choosePrefab(): Promise<string | null>;
  readDroppedPrefab(file: File): Promise<string>;
  /** Writes that prefab's effect to a path that `chooseSavePath` gave out, and its files beside it. */
  saveImport(path: string): Promise<ImportedEffect>;

  /** `name` is a suggestion, with no extension. */
  chooseExportPath(request: { target: ExportTarget; name: string }): Promise<string | null>;
  writeExport(request: ExportRequest): Promise<ExportReply>;

  /** Their paths, for `readAsset`. */
  bundledTextures(): Promise<string[]>;
  presets(): Promise<Preset[]>;
  /** It cannot be saved over. */
  openPreset(path: string): Promise<OpenedFile>;

  autosave(work: Autosave): Promise<void>;
  discardAutosave(id: string): Promise<void>;
  lostWork(): Promise<LostWork[]>;
  recover(id: string): Promise<RecoveredWork>;

  panelSizes(): Promise<PanelSizes>;
  savePanelSizes(sizes: PanelSizes): Promise<void>;

  confirmUnsaved(name: string): Promise<UnsavedChoice>;
  /** Asks about saving over a file that another program changed. */
  confirmOverwrite(name: string): Promise<OverwriteChoice>;
  /** Sets the window's title, and whether closing it needs a prompt. */
  showDocumentState(state: { name: string; unsaved: boolean }): Promise<void>;
  close(): Promise<void>;
  onEvent(listener: (event: HostEvent) => void): void;
}
