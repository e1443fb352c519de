import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { type BudgetName, budgetNames, defaultBudget } from '../../../modules/authoring/check/budgets';
import { type FindingKind, findingKinds } from '../../../modules/authoring/check/finding';
import { verdictOf } from '../../../modules/authoring/check/findings';
import { EffectError } from '../../../modules/base/effect-error';
import { Capturer } from '../../server/capture/capturer';
import { readEffect } from '../../workspace/files/read-effect';
import { type FileReport, reportJson, reportText } from './check-report';
import { choiceOption } from './options';
import { type ParameterFlags, setOption, variantOption, withParameters } from './parameter-options';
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

async function check(files: string[], { json, budget, ignore = [], ...flags }: Options): Promise<void> {
  let capturer: Capturer | undefined;

  async function checkFile(file: string): Promise<FileReport> {
    const effect = withSignals(withParameters(await readEffect(file), flags), flags);
    capturer ??= await Capturer.start();
    const measurement = await capturer.measure(effect, resolve(file)).catch(async (error: unknown) => {
      // The browser may have gone with it, and the next file should get a sound one.
      await capturer!.close();
      capturer = undefined;
      throw error;
    });
    const { findings, notes } = verdictOf(effect, measurement, budget);
    return { file, effect, measurement, notes, findings: findings.filter(({ kind }) => !ignore.includes(kind)) };
  }

  const reports: FileReport[] = [];
  try {
    for (const file of files) {
      const report = await checkFile(file).catch((error: unknown) =>
        error instanceof EffectError ? { file, error: error.message } : Promise.reject(error),
      );
      if ('error' in report) console.error(report.error);
      else if (!json) console.log(`${reportText(report, budget)}\n`);
      reports.push(report);
    }
  } finally {
    await capturer?.close();
  }
  if (json) console.log(reportJson(reports, budget));
  process.exitCode = Math.max(
    ...reports.map((report) => ('error' in report ? 2 : Math.min(report.findings.length, 1))),
  );
}

export const checkCommand = new Command('check')
  .description('play effects and check their files and their cost against a budget; exits 1 on a finding')
  .argument('<files...>', '.vfx effects or bundles')
  .addOption(choiceOption('--budget <name>', 'what one effect may cost', budgetNames).default(defaultBudget))
  .option('--ignore <kinds>', `findings to leave out, between commas: ${findingKinds.join(', ')}`, kindList)
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .option('--json', 'prints one JSON object for all the files')
  .action(check);
