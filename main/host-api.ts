/** The whole of what the editor's page may ask of the machine, in Electron and in a browser alike. */

/** An effect file that the user chose. */
export interface OpenedFile {
  /** Absolute, with `/` between folders on every platform. */
  path: string;
  text: string;
}

export interface SaveRequest {
  /** A path that `open` or `chooseSavePath` gave out. */
  path: string;
  text: string;
}

export type MenuCommand = 'new' | 'open' | 'save' | 'saveAs' | 'undo' | 'redo';

/** `saveAndClose` follows a choice of Save in the closing prompt: the page saves, then calls `close`. */
export type HostEvent =
  | { type: 'command'; command: MenuCommand | 'saveAndClose' }
  | { type: 'opened'; file: OpenedFile }
  | { type: 'failed'; message: string };

export type UnsavedChoice = 'save' | 'discard' | 'cancel';

/** Calls that fail reject with an `Error` whose message is ready to show. A cancelled dialog gives `null`. */
export interface Host {
  /** The file named on the command line, if any. */
  launchFile(): Promise<OpenedFile | null>;
  open(): Promise<OpenedFile | null>;
  chooseSavePath(suggestedName: string): Promise<string | null>;
  /** Writes atomically. */
  save(request: SaveRequest): Promise<void>;
  /** Asks for an image, and allows `readAsset` to read it. Returns its absolute path. */
  chooseImage(): Promise<string | null>;
  /** The same for a glTF, OBJ or FBX model. */
  chooseModel(): Promise<string | null>;
  /** Reads a file that the user chose, that an opened effect refers to, or that is a buffer of such a `.gltf`. */
  readAsset(path: string): Promise<Uint8Array<ArrayBuffer>>;
  confirmUnsaved(name: string): Promise<UnsavedChoice>;
  /** Sets the window's title, and whether closing it needs a prompt. */
  showDocumentState(state: { name: string; unsaved: boolean }): Promise<void>;
  close(): Promise<void>;
  onEvent(listener: (event: HostEvent) => void): void;
}
