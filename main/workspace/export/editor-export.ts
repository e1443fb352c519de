import { basename, dirname, join } from 'node:path';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles } from '../../../modules/format/references';
import type { FileAccess } from '../files/file-access';
import { fileError } from '../files/file-error';
import { portablePath } from '../files/portable-path';
import { WouldOverwrite, writeOutputs } from '../files/write-outputs';
import type { ExportReply, ExportRequest, ExportTarget } from '../../../modules/protocol/host-api';
import { bundleFiles, type Exported, sheetFiles, unityFiles } from './targets';

/** Writes the editor's document, saved or not, to the place that the user chose last. */
export class EditorExport {
  private chosen?: { readonly target: ExportTarget; readonly path: string };

  constructor(private readonly files: FileAccess) {}

  /** Takes only a path that came from the user, who has agreed to replace that one file. */
  allow(target: ExportTarget, chosenPath: string): string {
    this.chosen = { target, path: portablePath(chosenPath) };
    return this.chosen.path;
  }

  async write(request: ExportRequest): Promise<ExportReply> {
    const { path, target, replace = false } = request;
    if (path !== this.chosen?.path || target !== this.chosen.target) {
      throw fileError(path, 'saved', 'it was not chosen for this export');
    }
    const effect = parseEffect(request.text, 'The effect');
    const { files, summary, notes } = await this.filesOf(request, effect);
    try {
      await writeOutputs(dirname(path), files, replace, referencedFiles(effect));
    } catch (error) {
      if (!(error instanceof WouldOverwrite)) throw error;
      const others = error.paths.filter((taken) => taken !== join(path));
      if (others.length > 0) return { wouldReplace: others.map((taken) => basename(taken)) };
      await writeOutputs(dirname(path), files, true);
    }
    this.chosen = undefined;
    return { summary, notes };
  }

  private async filesOf(request: ExportRequest, effect: Effect): Promise<Exported> {
    if (request.target === 'sheet') return sheetFiles(request.sheet, request.path);
    const make = request.target === 'bundle' ? bundleFiles : unityFiles;
    return make(effect, request.path, (file) => this.files.readAsset(file));
  }
}
