import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { type BudgetName, budgetNames, defaultBudget } from '../../../modules/authoring/check/budgets';
import { type FindingKind, findingKinds } from '../../../modules/authoring/check/finding';
import { verdictOf } from '../../../modules/authoring/check/findings';
import { EffectError } from '../../../modules/base/effect-error';
import { openedExtensions } from '../../../modules/format/file-kinds';
import { CapturerOnDemand } from '../../server/capture/capturer-on-demand';
import { effectsIn } from '../../workspace/export/effects-in';
import { readEffect } from '../../workspace/files/read-effect';
import { type FileReport, reportJson, reportText, summaryText } from './check-report';
import { isFolder } from './is-folder';
import { choiceOption } from './options';
import { type ParameterFlags, setOption, variantOption, withParameters } from './parameter-options';
import { printProgress } from './progress';
import { type SignalFlags, signalOption, withSignals } from './signal-option';

interface Options extends ParameterFlags, SignalFlags {
  json?: boolean;
  budget: BudgetName;
  ignore?: FindingKind[];
}

function kindList(text: string, earlier: FindingKind[] = []): FindingKind[] {
  const kinds = text.split(',').map((word) => findingKinds.find((kind) => kind === word.trim().toLowerCase()));
  if (kinds.includes(undefined)) throw new InvalidArgumentError(`Expected some of ${findingKinds.join(', ')}.`);
  return [...earlier, ...(kinds as FindingKind[])];
}

const asFailure = (file: string) => (error: unknown) =>
  error instanceof EffectError ? { file, error: error.message } : Promise.reject(error);

async function filesIn(folder: string): Promise<{ file: string; error?: string }[]> {
  const listed = await effectsIn(folder, openedExtensions);
  return listed.map(({ name, error }) => ({ file: join(folder, name), error }));
}

async function check(paths: string[], { json, budget, ignore = [], ...flags }: Options): Promise<void> {
  const files: { file: string; error?: string }[] = [];
  let hasFolder = false;
  for (const path of paths) {
    if (await isFolder(path)) {
      hasFolder = true;
      files.push(...(await filesIn(path).catch(async (error: unknown) => [await asFailure(path)(error)])));
    } else files.push({ file: path });
  }
  const browser = new CapturerOnDemand();

  async function checkFile(file: string): Promise<FileReport> {
    const effect = withSignals(withParameters(await readEffect(file), flags), flags);
    const measurement = await browser.use((capturer) => capturer.measure(effect, resolve(file)));
    const { findings, notes } = verdictOf(effect, measurement, budget);
    return { file, effect, measurement, notes, findings: findings.filter(({ kind }) => !ignore.includes(kind)) };
  }

  const reports: FileReport[] = [];
  try {
    for (const { file, error } of files) {
      if (hasFolder) printProgress({ done: reports.length, total: files.length, name: file });
      const report = error === undefined ? await checkFile(file).catch(asFailure(file)) : { file, error };
      if ('error' in report) console.error(report.error);
      else if (!json) console.log(`${reportText(report, budget)}\n`);
      reports.push(report);
    }
  } finally {
    await browser.close();
  }
  if (json) console.log(reportJson(reports, budget));
  else if (hasFolder) console.log(summaryText(reports));
  process.exitCode = Math.max(
    ...reports.map((report) => ('error' in report ? 2 : Math.min(report.findings.length, 1))),
  );
}

export const checkCommand = new Command('check')
  .description('play effects and check their files and their cost against a budget; exits 1 on a finding')
  .argument('<files...>', '.vfx effects, bundles, or folders of them')
  .addOption(choiceOption('--budget <name>', 'what one effect may cost', budgetNames).default(defaultBudget))
  .option('--ignore <kinds>', `findings to leave out, between commas: ${findingKinds.join(', ')}`, kindList)
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .option('--json', 'prints one JSON object for all the files')
  .action(check);
