import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that holds all of a run's temporary files, and returns what removes it. */
export default function makeTemporaryFolder(): () => void {
  const folder = (process.env.KUNAI_TEST_FOLDER = mkdtempSync(join(tmpdir(), 'kunai-tests-')));
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
