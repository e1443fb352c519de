/** What `kunai check` prints. */
import { type BudgetName, budgets, measureEntries, percentText } from '../../../modules/authoring/check/budgets';
import type { Finding } from '../../../modules/authoring/check/finding';
import type { Verdict } from '../../../modules/authoring/check/findings';
import { hundredMeasures, hundredOf, type HundredVerdict } from '../../../modules/authoring/check/hundred';
import type { Measurement } from '../../../modules/authoring/check/measurement';
import type { Obstacle } from '../../../modules/authoring/check/obstacles';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { printable } from '../../workspace/files/file-error';
import { formatTable } from './table';

interface Checked extends Verdict {
  readonly file: string;
  readonly effect: Effect;
  readonly measurement: Measurement;
}

export type FileReport = Checked | { readonly file: string; readonly error: string };

function cardLines({ title, subjects, message, fix }: Finding | Obstacle, tag: string): string[] {
  const names = subjects.map(({ name }) => name).join(', ');
  return ['', `${title}${names && `: ${names}`} [${tag}]`, `  ${message}`, ...(fix ? [`  Fix: ${fix.label}.`] : [])];
}

function hundredLines({ cost, note, obstacles }: HundredVerdict): string[] {
  const rows = hundredMeasures.map(([name, { title, text }]) => [
    title,
    cost[name] === undefined ? '–' : text(cost[name]),
  ]);
  return [
    '',
    ...formatTable([['100 instances', ''], ...rows])
      .split('\n')
      .map((line) => line.trimEnd()),
    note,
    ...obstacles.flatMap((obstacle) => cardLines(obstacle, 'drawn apart')),
  ];
}

export function reportText({ file, effect, measurement, findings, notes }: Checked, budget: BudgetName): string {
  const { cost, croppedShare } = measurement;
  const table = formatTable([
    ['', 'Measured', `${budget} budget`],
    ...measureEntries.map(([name, { title, text }]) => [title, text(cost[name]), text(budgets[budget][name])]),
  ]);
  const count = `${findings.length || 'no'} finding${findings.length === 1 ? '' : 's'}`;
  const lines = [
    ...table.split('\n'),
    `Cropping saves ${percentText(croppedShare)} of the pixels.`,
    ...notes,
    ...hundredLines(hundredOf(effect, measurement)),
    ...findings.flatMap((finding) => cardLines(finding, finding.kind)),
  ];
  return [`${file}: ${count}`, ...lines.map((line) => line && `  ${line}`)].map(printable).join('\n');
}

/** The last lines of a folder's check: the counts, and a line for each file that needs work. */
export function summaryText(reports: readonly FileReport[]): string {
  const lines = reports.flatMap((report) => {
    if ('error' in report) return `  ${report.file}: invalid`;
    const kinds = [...new Set(report.findings.map(({ kind }) => kind))];
    return kinds.length > 0 ? `  ${report.file}: ${kinds.join(', ')}` : [];
  });
  const invalid = reports.filter((report) => 'error' in report).length;
  const counts = `${reports.length - lines.length} passed, ${lines.length - invalid} with findings, ${invalid} invalid`;
  return [`Checked ${reports.length}: ${counts}.`, ...lines].map(printable).join('\n');
}

function cardJson({ subjects, ...rest }: Finding | Obstacle): object {
  return { ...rest, systems: subjects.map(({ name }) => name) };
}

function checkedJson({ file, effect, measurement, findings, notes }: Checked): object {
  const hundred = hundredOf(effect, measurement);
  const { cost, croppedShare } = measurement;
  return {
    file,
    cost,
    croppedShare,
    systems: allSystems(effect).map(({ system: { name } }, i) => {
      const { peak, overdraw, textureBytes } = measurement.systems[i];
      return { name, particles: peak, meanOverdraw: overdraw, textureBytes };
    }),
    findings: findings.map(cardJson),
    notes,
    hundredInstances: { ...hundred.cost, note: hundred.note, drawnApart: hundred.obstacles.map(cardJson) },
  };
}

export function reportJson(reports: readonly FileReport[], budget: BudgetName): string {
  const files = reports.map((report) => ('error' in report ? report : checkedJson(report)));
  const short = (_: string, value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(4)) : value);
  return JSON.stringify({ budget: { name: budget, ...budgets[budget] }, files }, short, 2);
}
