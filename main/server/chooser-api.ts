/** What the browser's file chooser and its server say to each other. */
import type { ExportTarget, OpenedEffect } from '../../modules/protocol/host-api';

export type ChooserPurpose = 'open' | 'save' | 'image' | 'model' | 'prefab' | ExportTarget;

export interface FolderEntry {
  name: string;
  path: string;
  isFolder: boolean;
}

export interface FolderListing {
  path: string;
  /** The parent as `..`, then folders, then the files that suit the purpose. */
  entries: FolderEntry[];
}

export interface ChooseRequest {
  purpose: ChooserPurpose;
  /** The folder on show. Left out, it is the one that was used last. */
  folder?: string;
  /** A name in that folder, or a whole path. */
  name: string;
  replace?: boolean;
}

/** An effect, when the purpose was to open. */
export type ChosenFile = { path: string } | OpenedEffect;

export type ChooseReply = { listing: FolderListing } | { wouldReplace: string } | { chosen: ChosenFile };
