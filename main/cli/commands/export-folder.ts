/** `kunai export` with a folder. */
import { formatNotes } from '../../../modules/base/report';
import { type EffectOutcome, type FolderExportRequest, planFolderExport } from '../../workspace/export/export-folder';
import { printable } from '../../workspace/files/file-error';
import { allowAdvice } from './consent';
import { printProgress } from './progress';

function withAdvice(outcome: EffectOutcome): EffectOutcome {
  if (!('error' in outcome) || !outcome.outside) return outcome;
  return { name: outcome.name, error: `${outcome.error}\n${allowAdvice(outcome.outside)}` };
}

export async function exportFolder(
  request: FolderExportRequest,
  { force = false, json }: { force?: boolean; json?: boolean },
): Promise<void> {
  const { summary, files, write, ...plan } = await planFolderExport({ ...request, onProgress: printProgress });
  const effects = plan.effects.map(withAdvice);
  const failed = effects.filter((effect) => 'error' in effect);
  for (const { error } of failed) console.error(error.split('\n').map(printable).join('\n'));
  await write(force);
  if (failed.length > 0) process.exitCode = 2;
  if (json) return console.log(JSON.stringify({ effects, files }, null, 2));
  for (const effect of effects) {
    if ('notes' in effect && effect.notes.length > 0)
      console.log(`${printable(effect.name)}:\n${formatNotes(effect.notes).replace(/^/gm, '  ')}`);
  }
  console.log(files.length > 0 ? `Wrote ${request.out}: ${summary}.` : 'Nothing was written.');
  if (failed.length > 0) console.log(printable(`Not exported: ${failed.map(({ name }) => name).join(', ')}.`));
}
