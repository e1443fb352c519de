import { referencedFiles } from '../../modules/format/references';
import type { Editor } from './editor';

const pauseMilliseconds = 1000;

async function lookAtDisk({ document, files, host, preview }: Editor): Promise<void> {
  await files.checkDisk();
  const assets = referencedFiles(document.effect);
  if (assets.length > 0 && (await host.changedAssets(assets)).length > 0) preview.reloadTextures();
}

/** Polls, since change events miss network drives, files that are replaced by renaming, and folders yet to be made. */
export async function watchDisk(editor: Editor): Promise<never> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, pauseMilliseconds));
    // If the host is out of reach, the next save or autosave says so.
    await lookAtDisk(editor).catch(() => undefined);
  }
}
