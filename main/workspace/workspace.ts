import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { partsOf } from '../../modules/assets/models/model-parts';
import { EditorExport } from './export/editor-export';
import { copyBeside, copyFolderBeside } from './files/copy-beside';
import { FileAccess } from './files/file-access';
import { fileError } from './files/file-error';
import { assetExtensions, hasExtension } from './files/file-types';
import { portablePath } from './files/portable-path';
import { listPresets } from './files/presets';
import { type OpenedFile, panelSizes, type Preset, type WorkspaceHandlers } from '../../modules/protocol/host-api';
import { assetsFolder } from './built-files';
import { Autosaves } from './profile/autosaves';
import { DroppedFolder } from './profile/dropped-folder';
import { readJson, writeJson } from './profile/json-file';
import { RecentFiles } from './profile/recent-files';
import { EditorImport } from './unity/editor-import';

const isInside = (path: string, folder: string): boolean => portablePath(path).startsWith(`${portablePath(folder)}/`);

/** The user's files, the presets and the profile: all that the desktop app and the browser's server do alike. */
export class Workspace {
  readonly files: FileAccess;
  readonly recent: RecentFiles;
  readonly autosaves: Autosaves;
  readonly imports: EditorImport;
  readonly exports: EditorExport;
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
      (used) => recent.add(used),
    ));
    const autosaves = (this.autosaves = new Autosaves(join(profile, 'autosave'), files));
    const sizesFile = join(profile, 'panel-sizes.json');
    this.exports = new EditorExport(files, [assets, dropped.path]);
    this.imports = new EditorImport(files);
    this.calls = {
      launchFile: () => files.launchFile(),
      reopen: async (path) => files.reopen(path, await recent.list()),
      recentFiles: async () => (await recent.list()).map(({ path }) => path),
      clearRecentFiles: () => recent.clear(),
      save: (request) => files.save(request),
      versionOnDisk: (path) => files.versionOnDisk(path),
      readAsset: (path) => files.readAsset(path),
      changedAssets: (paths) => files.changedAssets(paths),
      copyBorrowedAssets: ({ path, assets }) => this.copyBorrowed(path, assets),
      saveImport: (path) => this.imports.save(path),
      writeExport: (request) => this.exports.write(request),
      bundledTextures: () => this.bundledTextures(),
      presets: () => this.presets(),
      openPreset: (path) => this.openPreset(path),
      autosave: (work) => autosaves.write(work),
      discardAutosave: (id) => autosaves.discard(id),
      lostWork: () => autosaves.lost(),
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

  private async bundledTextures(): Promise<string[]> {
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
    return this.files.read(path);
  }

  private async copyBorrowed(requestedPath: string, assets: string[]): Promise<Record<string, string>> {
    const path = this.files.checkWritable(requestedPath, 'saved');
    // A preset that is edited where it lies goes on sharing the library's files.
    const lenders = [this.assets, this.dropped.path].filter((folder) => !isInside(path, folder));
    const copies: Record<string, string> = {};
    for (const asset of assets.filter((asset) => lenders.some((folder) => isInside(asset, folder)))) {
      // A lost texture has its own warning, and is no reason to refuse a save.
      const bytes = await this.files.readAsset(asset).catch(() => undefined);
      if (bytes) copies[asset] = this.files.allowAsset(await this.copyWithParts(path, asset, bytes));
    }
    return copies;
  }

  /** A glTF names its buffers and images itself, so with those it gets a folder of its own. */
  private async copyWithParts(effectPath: string, asset: string, bytes: Uint8Array): Promise<string> {
    const files = new Map([[basename(asset), bytes]]);
    for (const part of partsOf(asset, bytes)) {
      const content = await this.files.readAsset(join(dirname(asset), part)).catch(() => undefined);
      if (content) files.set(part, content);
    }
    if (files.size === 1) return copyBeside(effectPath, basename(asset), bytes);
    return join(await copyFolderBeside(effectPath, parse(asset).name, files), basename(asset));
  }
}
