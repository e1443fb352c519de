/** What the browser's file chooser and its server say to each other. */
import * as z from 'zod/mini';
import { pathPayload, workspaceCall } from './call';
import { fileDialogs, type FilePurpose } from './file-dialogs';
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

/** An effect, when the purpose was to open. */
export type ChosenFile = { path: string } | OpenedEffect;

export type ChooseReply = { listing: FolderListing } | { wouldReplace: string } | { chosen: ChosenFile };

const purpose = z.enum(Object.keys(fileDialogs) as FilePurpose[]);
/** `name` is in the folder on show, or is a whole path. */
const typed = z.strictObject({ purpose, folder: pathPayload, name: z.string() });

export const chooserCalls = {
  /** The folder, or the nearest above it that exists. Left out, it is the one that was used last. */
  list: workspaceCall(z.strictObject({ purpose, folder: z.optional(pathPayload) })).gives<FolderListing>(),
  /** Lists the new folder. */
  makeFolder: workspaceCall(typed).gives<FolderListing>(),
  choose: workspaceCall(z.extend(typed, { replace: z.optional(z.boolean()) })).gives<ChooseReply>(),
};
