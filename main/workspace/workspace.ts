import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { AssetCopier } from './asset-copier';
import { Choices } from './choices';
import { EditorExport } from './export/editor-export';
import { FileAccess } from './files/file-access';
import { fileError } from './files/file-error';
import { assetExtensions, hasExtension } from './files/file-types';
import { imagesBeside } from './files/images-beside';
import { portablePath } from './files/portable-path';
import { listPresets } from './files/presets';
import { type OpenedFile, panelSizes, type Preset, type WorkspaceHandlers } from '../../modules/protocol/host-api';
import { assetsFolder } from './built-files';
import { EditorFolderExport } from './folder/editor-folder-export';
import { OpenFolders } from './folder/open-folders';
import { kindOf } from './nearest-folder';
import { setupCalls } from './preview/setup-calls';
import { Autosaves } from './profile/autosaves';
import { DroppedFolder } from './profile/dropped-folder';
import { readJson, writeJson } from './profile/json-file';
import { RecentFiles } from './profile/recent-files';
import { ThumbnailCache } from './profile/thumbnail-cache';
import { Relinker } from './relinker';
import { EditorImport } from './import/editor-import';

const isInside = (path: string, folder: string): boolean => portablePath(path).startsWith(`${portablePath(folder)}/`);

/** The user's files, the presets and the profile: all that the desktop app and the browser's server do alike. */
export class Workspace {
  readonly files: FileAccess;
  readonly recent: RecentFiles;
  readonly recentFolders: RecentFiles;
  readonly folders: OpenFolders;
  readonly autosaves: Autosaves;
  readonly imports: EditorImport;
  readonly exports: EditorExport;
  readonly choices: Choices;
  readonly calls: WorkspaceHandlers;
  readonly dropped: DroppedFolder;

  constructor(
    launchPath: string | undefined,
    profile: string,
    private readonly assets = assetsFolder(),
  ) {
    const dropped = (this.dropped = new DroppedFolder(join(profile, 'dropped'), join(profile, 'autosave')));
    const recent = (this.recent = new RecentFiles(join(profile, 'recent-files.json')));
    const files = (this.files = new FileAccess(
      (held) => dropped.keep(held),
      launchPath,
      (used) => {
        this.choices.noteUse(used.path);
        return recent.add(used);
      },
      () => recent.list(),
    ));
    const autosaves = (this.autosaves = new Autosaves(join(profile, 'autosave'), files));
    const sizesFile = join(profile, 'panel-sizes.json');
    this.exports = new EditorExport(files, [assets, dropped.path]);
    this.imports = new EditorImport(files);
    const copier = new AssetCopier(files, [assets, dropped.path]);
    const relinker = new Relinker(files);
    const recentFolders = (this.recentFolders = new RecentFiles(join(profile, 'recent-folders.json')));
    const folders = (this.folders = new OpenFolders(files, recentFolders, recent, (path) =>
      this.choices.noteFolder(path),
    ));
    const folderExport = new EditorFolderExport(files, [assets, dropped.path]);
    const thumbnails = new ThumbnailCache(join(profile, 'thumbnails'), files);
    const launchesFolder = async (): Promise<boolean> =>
      launchPath !== undefined && (await kindOf(launchPath)) === 'folder';
    const takers = { folders, folderExport, files, copier, relinker, imports: this.imports, exports: this.exports };
    this.choices = new Choices(takers, launchPath ? dirname(resolve(launchPath)) : process.cwd());
    this.calls = {
      ...setupCalls(files, join(assets, 'presets')),
      launchFile: async () => ((await launchesFolder()) ? null : files.launchFile()),
      async reopen(path) {
        folders.allowEditing(path);
        return files.reopen(path, await recent.list());
      },
      recentFiles: async () => (await recent.list()).map(({ path }) => path),
      clearRecentFiles: async () => void (await Promise.all([recent.clear(), recentFolders.clear()])),
      launchFolder: async () => ((await launchesFolder()) ? folders.open(launchPath!) : null),
      reopenFolder: (path) => folders.reopen(path),
      recentFolders: async () => (await recentFolders.list()).map(({ path }) => path),
      listFolder: ({ folder, known }) => folders.list(folder, known),
      addSubfolder: ({ folder, name }) => folders.addSubfolder(folder, name),
      moveInFolder: (request) => folders.move(request),
      planFolderExport: async ({ folder, allowed }) => folderExport.plan(folders.checkOpen(folder), allowed),
      folderExportProgress: async () => folderExport.progress,
      writeFolderExport: (replace) => folderExport.write(replace),
      endFolderExport: async () => folderExport.end(),
      thumbnail: (path) => thumbnails.find(path),
      keepThumbnail: ({ key, picture }) => thumbnails.keep(key, picture),
      save: (request) => files.save(request),
      versionOnDisk: (path) => files.versionOnDisk(path),
      readAsset: (path) => files.readAsset(path),
      assetStamps: (paths) => files.assetStamps(paths),
      findLostAssets: ({ lost, named }) => relinker.findOthers(lost, named),
      assetsOutside: (request) => copier.outside(request),
      placeAssets: (request) => copier.place(request),
      saveImport: (path) => this.imports.save(path),
      importChoices: async () => this.imports.choices,
      pickImport: (name) => this.imports.pick(name),
      saveImports: (names) => this.imports.saveSeveral(names, (folder) => folders.open(folder)),
      writeExport: (request) => this.exports.write(request),
      libraryTextures: () => this.libraryTextures(),
      imagesBeside: async (path) =>
        (await imagesBeside(files.checkWritable(path, 'read'))).map((image) => files.allowAsset(image)),
      presets: () => this.presets(),
      openPreset: (path) => this.openPreset(path),
      autosave: (work) => autosaves.write(work),
      discardAutosave: (id) => autosaves.discard(id),
      lostWork: () => autosaves.lost(),
      discardLostWork: (id) => autosaves.discardLost(id),
      recover: (id) => autosaves.recover(id),
      panelSizes: async () => (await readJson(sizesFile, panelSizes)) ?? {},
      savePanelSizes: (sizes) => writeJson(sizesFile, sizes),
    };
  }

  /** A browser gives the bytes of a dropped file but not its path, so the profile holds it until the effect is saved. */
  async keepDropped(name: string, bytes: Uint8Array): Promise<string> {
    if (!hasExtension(name, assetExtensions)) throw fileError(name, 'read', 'it is not an image or a model');
    const folder = await this.dropped.keep(new Map([[basename(name), bytes]]));
    return this.files.allowAsset(join(folder, basename(name)));
  }

  private async libraryTextures(): Promise<string[]> {
    const folder = join(this.assets, 'textures');
    const names = (await readdir(folder)).filter((name) => hasExtension(name, assetExtensions));
    return names.sort().map((name) => this.files.allowAsset(join(folder, name)));
  }

  private async presets(): Promise<Preset[]> {
    const presets = await listPresets(join(this.assets, 'presets'));
    for (const { thumbnail } of presets) this.files.allowAsset(thumbnail);
    return presets;
  }

  private async openPreset(path: string): Promise<OpenedFile> {
    if (!isInside(path, join(this.assets, 'presets'))) throw fileError(path, 'opened', 'it is not a preset');
    return this.files.read(this.files.allowAsset(path));
  }
}
