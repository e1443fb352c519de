/** The calls about a folder that the user opened. A `name` is a path from that folder, with `/`. */
import * as z from 'zod/mini';
import { dropCall, pathPayload, windowCall, workspaceCall } from './call';

export const folderLimits = {
  /** Effects, images and models. */
  files: 20_000,
  /** Files and folders of any kind, apart from those that are passed over. */
  entries: 200_000,
  depth: 32,
  /** In the profile. */
  thumbnails: 5000,
};

export interface FolderFile {
  name: string;
  /** Changes when the file does. */
  stamp: string;
}

export interface FolderContents {
  /** Differs when anything else here does. */
  version: string;
  /** Its effects, images and models. */
  files: FolderFile[];
  /** Those that have such a file in or below them, and the empty ones. */
  folders: string[];
  /** A message for each folder that could not be read. */
  unread: string[];
}

const moveRequest = z.strictObject({
  folder: pathPayload,
  from: pathPayload,
  to: z.string().check(z.maxLength(4096)),
  /** The absolute paths that the page holds, in open effects and their history. */
  named: z.array(z.string()),
});
export type MoveRequest = z.infer<typeof moveRequest>;

export interface MoveReport {
  /** The new paths of those that were `named`, by the old ones. */
  moved: Record<string, string>;
  /** The effects that were mended, by the paths that they had, with their versions. */
  mended: { path: string; before: string; after: string }[];
  /** The names of damaged effects, which do not seem to refer to it and were left as they are. */
  damaged: string[];
}

/** What an export would write. */
export interface FolderExportPlan {
  effects: { name: string; error?: string; remarks: string[] }[];
  /** The files outside the project. The effects that use them fail until they are allowed. */
  outside: { path: string; owner: string }[];
  summary: string;
}

export interface CachedThumbnail {
  /** Of the content of the file, and of all that it uses. */
  key: string;
  /** WebP in base 64, if it was drawn before. */
  picture?: string;
}

const thumbnail = z.strictObject({
  key: z.string().check(z.regex(/^[\da-f]{64}$/)),
  picture: z.base64().check(z.maxLength(2 ** 18)),
});

export const folderCalls = {
  /** The folder named on the command line, if any. */
  launchFolder: workspaceCall().gives<string | null>(),
  /** Asks for a folder, and allows its effects, images and models. Takes a name to suggest. */
  chooseFolder: windowCall(z.optional(z.string())).gives<string | null>(),
  openDroppedFolder: dropCall().gives<string | null>(),
  /** One that was opened, now or lately. */
  reopenFolder: workspaceCall(pathPayload).gives<string>(),
  /** Newest first. */
  recentFolders: workspaceCall().gives<string[]>(),
  /** `null` if it is still at the `known` version. */
  listFolder: workspaceCall(
    z.strictObject({ folder: pathPayload, known: z.optional(z.string()) }),
  ).gives<FolderContents | null>(),
  addSubfolder: workspaceCall(z.strictObject({ folder: pathPayload, name: z.string() })).gives<void>(),
  /** Renames a file or a folder, and mends the references in every effect. It does all of that or none. */
  moveInFolder: workspaceCall(moveRequest).gives<MoveReport>(),

  chooseExportFolder: windowCall().gives<string | null>(),
  /** For the folder that was just chosen. It writes nothing. `allowed` are of the last plan's `outside`. */
  planFolderExport: workspaceCall(
    z.strictObject({ folder: pathPayload, allowed: z.array(pathPayload) }),
  ).gives<FolderExportPlan>(),
  folderExportProgress: workspaceCall().gives<{ done: number; total: number; name: string } | null>(),
  /** Takes whether files may be replaced. If not, it gives those that are in the way, and writes nothing for them. */
  writeFolderExport: workspaceCall(z.boolean()).gives<string[]>(),
  endFolderExport: workspaceCall().gives<void>(),

  /** Of an effect or an image that may be read. */
  thumbnail: workspaceCall(pathPayload).gives<CachedThumbnail>(),
  keepThumbnail: workspaceCall(thumbnail).gives<void>(),
};
