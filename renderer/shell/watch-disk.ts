import type { Editor } from './editor';

const pauseMilliseconds = 1000;

/** Polls, since change events miss network drives, files that are replaced by renaming, and folders yet to be made. */
export async function watchDisk({ files, assetFiles, project }: Editor): Promise<never> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, pauseMilliseconds));
    // A host that cannot be reached has a message of its own.
    await Promise.allSettled([files.checkDisk(), assetFiles.checkDisk(), project.checkDisk()]);
  }
}
