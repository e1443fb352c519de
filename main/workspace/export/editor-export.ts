import { basename, dirname } from 'node:path';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import { parseEffect } from '../../../modules/format/read';
import type { ExportReply, ExportRequest } from '../../../modules/protocol/host-api';
import type { FileAccess } from '../files/file-access';
import { fileError } from '../files/file-error';
import { nestedUses } from '../files/nested-uses';
import { portablePath } from '../files/portable-path';
import { type EffectSource, sourceFiles } from '../files/used-files';
import { WouldOverwrite, writeOutputs } from '../files/write-outputs';
import { setupFromPage } from '../preview/setup-calls';
import { effectUsingFilesOf } from '../preview/setup-file';
import { outsideFiles } from './consent';
import { exportFiles, type Target } from './targets';

async function filesFor(request: ExportRequest, { effect, readBytes }: EffectSource): ReturnType<typeof exportFiles> {
  if (request.target === 'clip') {
    const name = basename(request.path);
    const files = new Map([[name, Buffer.from(request.base64, 'base64')]]);
    return { files, name, summary: request.summary, taken: [], notes: [] };
  }
  const to: Target = request.target === 'sheet' ? { target: 'sheet', bake: async () => request.sheet } : request;
  return exportFiles(effect, readBytes, request.path, to);
}

/** Writes the editor's document, saved or not, to the place that the user chose last. */
export class EditorExport {
  private chosen?: { readonly target: ExportRequest['target']; readonly path: string };

  constructor(
    private readonly files: FileAccess,
    /** The app's own folders, whose files any effect may take. */
    private readonly lenders: readonly string[],
  ) {}

  /** Takes only a path that came from the user, who has agreed to replace that one file. */
  allow(target: ExportRequest['target'], chosenPath: string): string {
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
    // A clip shows the scene too.
    const scenery = request.target === 'clip' && effectUsingFilesOf(setupFromPage(request.setup, this.files));
    const sources = scenery ? [source, { ...source, effect: scenery, nested: [] }] : [source];
    const found = await Promise.all(sources.map((each) => outsideFiles(each, [...this.lenders, ...allowed])));
    const outside = found.flatMap(({ files }) => files.map(({ path, use }) => ({ path, owner: use.owner })));
    if (outside.length > 0) return { project: found[0].project, outside };
    const { files, ...report } = await filesFor(request, source);
    try {
      const spared = (await Promise.all(sources.map(sourceFiles))).flat();
      await writeOutputs(dirname(path), files, replace || [path], spared);
    } catch (error) {
      if (error instanceof WouldOverwrite) return { wouldReplace: error.paths.map((taken) => basename(taken)) };
      throw error;
    }
    this.chosen = undefined;
    return report;
  }
}
