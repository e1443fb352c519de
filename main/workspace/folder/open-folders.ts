import { mkdir } from 'node:fs/promises';
import { EffectError } from '../../../modules/base/effect-error';
import type { FolderContents, MoveReport, MoveRequest } from '../../../modules/protocol/folder-api';
import type { FileAccess } from '../files/file-access';
import { fileError } from '../files/file-error';
import { effectExtensions, hasExtension } from '../files/file-types';
import { isOnAnotherShare, portablePath } from '../files/portable-path';
import type { RecentFiles } from '../profile/recent-files';
import { moveFile } from './move-file';
import { obstacleAt } from './new-name';
import { scanFolder } from './scan-folder';

/** The folders that the user opened. The page may read, open and rename what is listed in them, and nothing else there. */
export class OpenFolders {
  /** The paths of each one's files, as of the last look. */
  private readonly listed = new Map<string, Set<string>>();
  private moving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: FileAccess,
    private readonly recentFolders: RecentFiles,
    private readonly recentFiles: RecentFiles,
    private readonly noteUse: (folder: string) => void,
  ) {}

  /** Takes only a path that came from the user. */
  async open(chosenPath: string): Promise<string> {
    const path = portablePath(chosenPath);
    await this.scan(path);
    this.noteUse(path);
    await this.recentFolders.add({ path, unchosen: [] });
    return path;
  }

  async reopen(requestedPath: string): Promise<string> {
    const isRecent = (await this.recentFolders.list()).some(({ path }) => path === requestedPath);
    return this.open(isRecent ? requestedPath : this.checkOpen(requestedPath));
  }

  checkOpen(folder: string): string {
    if (!this.listed.has(folder)) throw fileError(folder, 'read', 'it was not opened');
    return folder;
  }

  /** Lets the page open and save an effect, if it lies in one of them. */
  allowEditing(path: string): void {
    const isListed = [...this.listed.values()].some((paths) => paths.has(path));
    if (isListed && hasExtension(path, effectExtensions)) this.files.allowSaving(path);
  }

  async list(folder: string, known?: string): Promise<FolderContents | null> {
    const contents = await this.scan(this.checkOpen(folder));
    return contents.version === known ? null : contents;
  }

  async addSubfolder(folder: string, name: string): Promise<void> {
    const obstacle = await obstacleAt(this.checkOpen(folder), name);
    if (obstacle) throw new EffectError(`The folder was not made: ${obstacle}.`);
    const path = `${folder}/${name}`;
    await mkdir(path, { recursive: true }).catch((error: unknown) => Promise.reject(fileError(path, 'saved', error)));
  }

  /** One at a time, since each reads what the last one wrote. */
  move(request: MoveRequest): Promise<MoveReport> {
    const done = this.moving.then(() => this.moveNow(request));
    this.moving = done.catch(() => undefined);
    return done;
  }

  private async moveNow({ folder, from, to, named }: MoveRequest): Promise<MoveReport> {
    const recent = (await this.recentFiles.list()).map(({ path }) => path);
    const paths = [...named, ...recent].filter((path) => !isOnAnotherShare(path, folder));
    const report = await moveFile(this.checkOpen(folder), from, to, paths);
    // The move is made, and the page must hear of it whatever has become of the folder since.
    await this.scan(folder).catch(() => undefined);
    for (const path of Object.values(report.moved)) this.allowEditing(path);
    await this.recentFiles.follow(report.moved);
    return report;
  }

  private async scan(folder: string): Promise<FolderContents> {
    const contents = await scanFolder(folder);
    this.listed.set(folder, new Set(contents.files.map(({ name }) => this.files.allowAsset(`${folder}/${name}`))));
    return contents;
  }
}
