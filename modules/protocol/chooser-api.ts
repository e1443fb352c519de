/** What the browser's file chooser and its server say to each other. */
import * as z from 'zod/mini';
import type { OpenedEffect } from './host-api';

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

export const chooseRequest = z.strictObject({
  purpose: z.enum(['open', 'save', 'image', 'model', 'prefab', 'bundle', 'sheet', 'unity']),
  /** The folder on show. Left out, it is the one that was used last. */
  folder: z.optional(z.string()),
  /** A name in that folder, or a whole path. */
  name: z.string(),
  replace: z.optional(z.boolean()),
});
export type ChooseRequest = z.infer<typeof chooseRequest>;
export type ChooserPurpose = ChooseRequest['purpose'];

/** An effect, when the purpose was to open. */
export type ChosenFile = { path: string } | OpenedEffect;

export type ChooseReply = { listing: FolderListing } | { wouldReplace: string } | { chosen: ChosenFile };
