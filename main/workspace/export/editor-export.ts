import { basename, dirname } from 'node:path';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import { parseEffect } from '../../../modules/format/read';
import type { ExportReply, ExportRequest, ExportTarget } from '../../../modules/protocol/host-api';
import type { FileAccess } from '../files/file-access';
import { fileError } from '../files/file-error';
import { nestedUses } from '../files/nested-uses';
import { portablePath } from '../files/portable-path';
import { type EffectSource, sourceFiles } from '../files/used-files';
import { WouldOverwrite, writeOutputs } from '../files/write-outputs';
import { outsideFiles } from './consent';
import { exportFiles, type Target } from './targets';

/** Writes the editor's document, saved or not, to the place that the user chose last. */
export class EditorExport {
  private chosen?: { readonly target: ExportTarget; readonly path: string };

  constructor(
    private readonly files: FileAccess,
    /** The app's own folders, whose files any effect may take. */
    private readonly lenders: readonly string[],
  ) {}

  /** Takes only a path that came from the user, who has agreed to replace that one file. */
  allow(target: ExportTarget, chosenPath: string): string {
    this.chosen = { target, path: portablePath(chosenPath) };
    return this.chosen.path;
  }

  async write(request: ExportRequest): Promise<ExportReply> {
    const { path, replace, allowed = [] } = request;
    if (path !== this.chosen?.path || request.target !== this.chosen.target) {
      throw fileError(path, 'saved', 'it was not chosen for this export');
    }
    const saved = parseEffect(request.text, 'The effect');
    const readBytes: ReadBytes = (file) => this.files.readAsset(file);
    const source: EffectSource = {
      effect: await expandNested(saved, readBytes),
      nested: await nestedUses(saved, readBytes),
      readBytes,
      path: request.effectPath,
      // Even a look at a file on a share would sign in to it.
      pathOf: (file) => (this.files.mayRead(file) || !file.startsWith('//') ? file : undefined),
    };
    const outside = await outsideFiles(source, [...this.lenders, ...allowed]);
    if (outside.files.length > 0) {
      return { project: outside.project, outside: outside.files.map(({ path, use }) => ({ path, owner: use.owner })) };
    }
    const to: Target = request.target === 'sheet' ? { target: 'sheet', bake: async () => request.sheet } : request;
    const { files, ...report } = await exportFiles(source.effect, source.readBytes, path, to);
    try {
      await writeOutputs(dirname(path), files, replace || [path], await sourceFiles(source));
    } catch (error) {
      if (error instanceof WouldOverwrite) return { wouldReplace: error.paths.map((taken) => basename(taken)) };
      throw error;
    }
    this.chosen = undefined;
    return report;
  }
}
