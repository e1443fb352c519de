/** The whole of what the editor's page may ask of the machine, in Electron and in a browser alike. */
import * as z from 'zod/mini';
import type { BakedSheet } from '../authoring/sheet/atlas-json';
import { limits } from '../base/limits';
import type { Choice } from '../authoring/imported';
import { type Note, noteKinds } from '../base/report';
import type { ExportTarget } from '../format/file-kinds';
import { type CallsOf, dropCall, type HandlersOf, pathPayload, windowCall, workspaceCall } from './call';
import { clipPayload, previewCalls } from './preview-calls';
import { type FilesLeftBehind, filesLeftBehind } from './copy-question';
import { folderCalls } from './folder-api';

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

export interface ImportedEffects {
  /** The first of them. */
  file: OpenedFile;
  /** Where they are. It may be listed. */
  folder: string;
  effects: number;
  notes: readonly Note[];
}

const saveRequest = z.strictObject({
  /** A path that `open` or `chooseSavePath` gave out. */
  path: pathPayload,
  text: z.string(),
  /** The only version that may be overwritten. Left out, any may. */
  replaces: z.optional(z.string()),
});
export type SaveRequest = z.infer<typeof saveRequest>;

const saveAsRequest = z.strictObject({
  path: pathPayload,
  /** Where the effect was saved until now. */
  from: z.optional(pathPayload),
  /** The effect, with absolute references. */
  text: z.string(),
});
export type SaveAsRequest = z.infer<typeof saveAsRequest>;

export interface AssetsOutside extends FilesLeftBehind {
  /** The references to those files. */
  assets: string[];
}

const placeAssetsRequest = z.strictObject({
  path: pathPayload,
  /** Every file that the effect names. */
  assets: z.array(z.string()),
  /** Those of them that the user has agreed to copy. */
  copies: z.array(z.string()),
});
export type PlaceAssetsRequest = z.infer<typeof placeAssetsRequest>;

/** New paths, by the old ones. */
export type MovedFiles = Record<string, string>;

const cellSide = z.int().check(z.gte(1), z.lte(limits.sheetCellSide));
const bakedSheet: z.ZodMiniType<BakedSheet> = z.strictObject({
  layout: z.enum(['sheet', 'sequence']),
  width: cellSide,
  height: cellSide,
  blending: z.enum(['gamma', 'linear']),
  start: z.number(),
  frames: z.int().check(z.gte(1), z.lte(limits.sheetFrames)),
  fps: z.number().check(z.positive()),
  loop: z.boolean(),
  pivot: z.strictObject({ x: z.number(), y: z.number() }),
  pixelsPerMeter: z.optional(z.number()),
  images: z.array(z.string()).check(z.maxLength(limits.sheetFrames)),
  notes: z.array(z.strictObject({ kind: z.enum(noteKinds), text: z.string(), subjects: z.array(z.string()) })),
});
const exportPlace = z.strictObject({
  /** The effect, with absolute references. */
  text: z.string(),
  /** The path that `chooseExportPath` gave out last. */
  path: pathPayload,
  /** The user has agreed to replace the files that go with it too. */
  replace: z.optional(z.boolean()),
  /** Where the effect is saved, which settles its project. */
  effectPath: z.optional(pathPayload),
  /** The files outside that project that the user has agreed to include. */
  allowed: z.optional(z.array(pathPayload)),
});
const exportRequest = z.union([
  z.extend(exportPlace, { target: z.enum(['bundle', 'unity']) }),
  z.extend(exportPlace, { target: z.literal('sheet'), sheet: bakedSheet }),
  z.extend(exportPlace, clipPayload),
]);
export type ExportRequest = z.infer<typeof exportRequest>;

export interface ExportReport {
  /** Of the file that stands for it. */
  name: string;
  summary: string;
  /** The textures and models that went into it. */
  taken: readonly string[];
  notes: readonly Note[];
}

/** The files in use that lie outside the effect's project, each with the system or mesh that uses it. */
export interface OutsideFiles {
  outside: { path: string; owner: string }[];
  project?: string;
}

/** Without a report nothing was written, and the user is to be asked. */
export type ExportReply = ExportReport | OutsideFiles | { wouldReplace: string[] };

export interface Preset {
  path: string;
  name: string;
  /** For `readAsset`. */
  thumbnail: string;
  systems: number;
  usesGpu: boolean;
}

const autosave = z.strictObject({
  /** One for each tab. */
  id: z.uuid(),
  /** What its page gave to `claimAutosave`. */
  page: z.uuid(),
  name: z.string(),
  /** The effect, with absolute references. */
  text: z.string(),
  /** The file that it is an edit of. */
  file: z.optional(z.strictObject({ path: pathPayload, version: z.string() })),
});
export type Autosave = z.infer<typeof autosave>;
export type RecoveredWork = Pick<Autosave, 'text' | 'file'>;

/** An autosave that its editor left behind. */
export interface LostWork {
  id: string;
  name: string;
  /** As `Date.now()`. */
  time: number;
}

/** In pixels, by the panel's name. */
export const panelSizes = z.record(z.string().check(z.maxLength(32)), z.number());
export type PanelSizes = z.infer<typeof panelSizes>;

export type MenuCommand =
  | 'new'
  | 'presets'
  | 'open'
  | 'import'
  | `export:${ExportTarget}`
  | 'record'
  | 'save'
  | 'saveAs'
  | 'undo'
  | 'redo'
  | 'shortcuts'
  | 'saveAll'
  | 'closeTab'
  | 'nextTab'
  | 'previousTab'
  | 'openFolder'
  | 'closeFolder'
  | 'toggleBrowser'
  | 'checkFolder'
  | 'exportFolder';

/**
 * `saveAndClose` follows a choice of Save in the closing prompt: the page saves, then calls `close`. `reading` comes
 * during `open`, once the user has chosen.
 */
export type HostEvent =
  | { type: 'command'; command: MenuCommand | 'saveAndClose' }
  | { type: 'opened'; file: OpenedEffect }
  | { type: 'openRecent'; path: string }
  | { type: 'openFolder'; path: string }
  | { type: 'reading'; path: string }
  | { type: 'failed'; message: string }
  | { type: 'serverStopped' };

const documentState = z.strictObject({
  name: z.string(),
  unsaved: z.boolean(),
  /** The names of the other tabs that have unsaved work. */
  othersUnsaved: z.array(z.string()),
});
export type DocumentState = z.infer<typeof documentState>;

export type UnsavedChoice = 'save' | 'discard' | 'cancel';
export type OverwriteChoice = 'overwrite' | 'saveAs' | 'cancel';

/** A call that fails rejects with an `Error` whose message is ready to show. A cancelled dialog gives `null`. */
export const hostCalls = {
  ...folderCalls,

  /** The file named on the command line, if any. */
  launchFile: workspaceCall().gives<OpenedEffect | null>(),
  open: windowCall().gives<OpenedEffect | null>(),
  openDropped: dropCall().gives<OpenedEffect>(),
  /** Reads again a file that was opened or saved, now or lately. */
  reopen: workspaceCall(pathPayload).gives<OpenedEffect>(),
  /** Newest first. */
  recentFiles: workspaceCall().gives<string[]>(),
  /** And the recent folders. */
  clearRecentFiles: workspaceCall().gives<void>(),
  /** Takes a name to suggest. */
  chooseSavePath: windowCall(z.string()).gives<string | null>(),
  /** Writes atomically and gives the new version, or `null` if the file is not the one that it `replaces`. */
  save: workspaceCall(saveRequest).gives<string | null>(),
  /** Of a file that may be saved. `null` if it is gone. */
  versionOnDisk: workspaceCall(pathPayload).gives<string | null>(),

  /** Asks for an image, and allows `readAsset` to read it. Returns its absolute path. */
  chooseImage: windowCall().gives<string | null>(),
  /** The same for a glTF, OBJ or FBX model. */
  chooseModel: windowCall().gives<string | null>(),
  /** To nest or copy. `readAsset` may then read it, and after that the files that it names. */
  chooseEffect: windowCall().gives<string | null>(),
  /** The same for an image or a model that the user dropped. */
  takeDroppedAsset: dropCall().gives<string>(),
  /** Reads a file that the user chose, that an opened effect refers to, or that is a buffer of such a `.gltf`. */
  readAsset: workspaceCall(pathPayload).gives<Uint8Array<ArrayBuffer>>(),
  /** For each file, a text that changes when the file does. It is empty for one that is gone or may not be read. */
  assetStamps: workspaceCall(z.array(z.string())).gives<string[]>(),
  /** Asks for an image or a model that was lost. */
  chooseLostAsset: windowCall(z.enum(['image', 'model', 'effect'])).gives<string | null>(),
  /** Gives the path just chosen for `lost`, and those of the `named` files that are lost too and lie in its folder. */
  findLostAssets: workspaceCall(z.strictObject({ lost: z.string(), named: z.array(z.string()) })).gives<MovedFiles>(),

  assetsOutside: workspaceCall(saveAsRequest).gives<AssetsOutside>(),
  confirmCopying: windowCall(filesLeftBehind).gives<boolean>(),
  /** Comes before each save. Copies what is to go beside the effect, and resolves references that are not absolute. */
  placeAssets: workspaceCall(placeAssetsRequest).gives<MovedFiles>(),

  /** Asks for another program's effect and converts it, writing nothing yet. Returns its path. */
  chooseImport: windowCall().gives<string | null>(),
  readDroppedImport: dropCall().gives<string>(),
  /** Writes that effect to a path that `chooseSavePath` gave out, and its files beside it. */
  saveImport: workspaceCall(pathPayload).gives<ImportedEffect>(),
  /** The effects in that file, if it has several. */
  importChoices: workspaceCall().gives<Choice[]>(),
  /** Converts one of them by its name, for `saveImport`. */
  pickImport: workspaceCall(z.string()).gives<void>(),
  chooseImportFolder: windowCall().gives<string | null>(),
  /** Writes those of them that are named in that folder, or in a new one within it if it is not empty. */
  saveImports: workspaceCall(z.array(z.string())).gives<ImportedEffects>(),

  /** `name` is a suggestion, with no extension. */
  chooseExportPath: windowCall(
    z.strictObject({ target: z.enum(['bundle', 'sheet', 'sequence', 'unity', 'gif', 'webm']), name: z.string() }),
  ).gives<string | null>(),
  writeExport: workspaceCall(exportRequest).gives<ExportReply>(),

  ...previewCalls,

  /** Their paths, for `readAsset`. */
  libraryTextures: workspaceCall().gives<string[]>(),
  /** The images in the folder of an effect that was opened or saved. They may then be read. */
  imagesBeside: workspaceCall(pathPayload).gives<string[]>(),
  presets: workspaceCall().gives<Preset[]>(),
  /** It cannot be saved over. */
  openPreset: workspaceCall(pathPayload).gives<OpenedFile>(),

  /** Gives this page's id. Nobody is offered its autosaves for as long as it lives. */
  claimAutosave: windowCall(z.uuid()).gives<void>(),
  autosave: workspaceCall(autosave).gives<void>(),
  discardAutosave: workspaceCall(z.uuid()).gives<void>(),
  lostWork: workspaceCall().gives<LostWork[]>(),
  /** Leaves it alone if its page has turned out to live. */
  discardLostWork: workspaceCall(z.uuid()).gives<void>(),
  recover: workspaceCall(z.uuid()).gives<RecoveredWork>(),

  panelSizes: workspaceCall().gives<PanelSizes>(),
  savePanelSizes: workspaceCall(panelSizes).gives<void>(),

  /** Takes the document's name. */
  confirmUnsaved: windowCall(z.string()).gives<UnsavedChoice>(),
  /** Asks about saving over the named file, which another program changed. */
  confirmOverwrite: windowCall(z.string()).gives<OverwriteChoice>(),
  /** Sets the window's title, and whether closing it needs a prompt. */
  showDocumentState: windowCall(documentState).gives<void>(),
  close: windowCall().gives<void>(),
};

type Declared = typeof hostCalls;

/** The page's side of the calls. */
export interface Host extends CallsOf<Declared> {
  onEvent(listener: (event: HostEvent) => void): void;
}

/** The machine's side. */
export type HostHandlers = HandlersOf<Declared>;
export type WorkspaceHandlers = HandlersOf<Declared, 'workspace'>;

/** What Electron's preload gives the page. */
export interface DesktopBridge extends Pick<Host, 'onEvent'> {
  call(name: string, payload: unknown): Promise<unknown>;
}
