import { html, type TemplateResult } from 'lit';
import { type BudgetName, budgetNames, defaultBudget } from '../../modules/authoring/check/budgets';
import { verdictOf } from '../../modules/authoring/check/findings';
import type { Pause } from '../../modules/authoring/check/measurement';
import { expandNested } from '../../modules/compiler/nesting/expand-nested';
import { kindOfFile } from '../../modules/format/file-kinds';
import { effectFromText } from '../document/effect-text';
import { messageOf } from '../document/messages';
import type { Editor } from '../shell/editor';
import { measureEffect } from '../tools/check/measure-effect';
import { pauseInSlices } from '../tools/check/pause-in-slices';
import { counted } from '../../modules/base/counted';
import { withSpareEngine } from '../viewport/stage/spare-engine';
import type { Outcome } from './folder-sheet';
import { workOnFolder } from './folder-work';

/** An effect is played once, and can then be held against either budget. */
type Checked = (budget: BudgetName) => Outcome;

async function check({ host, project }: Editor, name: string, pause: Pause): Promise<Checked> {
  const path = project.pathOf(name);
  const saved = effectFromText(new TextDecoder().decode(await host.readAsset(path)), path);
  const effect = await expandNested(saved, host.readAsset, name);
  const measurement = await withSpareEngine(undefined, (engine) =>
    measureEffect(engine, effect, host.readAsset, pause),
  );
  return (budget) => ({
    name,
    remarks: verdictOf(effect, measurement, budget).findings.map(({ title, subjects }) =>
      subjects.length > 0 ? `${title}: ${subjects.map((subject) => subject.name).join(', ')}` : title,
    ),
  });
}

function budgetButtons(budget: BudgetName, choose: (budget: BudgetName) => void): TemplateResult {
  return html`<div slot="header-actions" class="row" role="group" aria-label="Budget">
    ${budgetNames.map(
      (name) =>
        html`<button class="quiet" aria-pressed=${name === budget} @click=${() => choose(name)}>
          ${name[0].toUpperCase() + name.slice(1)}
        </button>`,
    )}
  </div>`;
}

/** Runs the ship check on each effect of the open folder. */
export function checkFolder(editor: Editor): Promise<void> {
  const { project, preview } = editor;
  return workOnFolder(editor, 'Check', async (folder, sheet) => {
    await project.refresh();
    const names = (project.contents?.files ?? [])
      .map(({ name }) => name)
      .filter((name) => kindOfFile(name) === 'effect');
    if (names.length === 0) throw new Error(project.problem ?? `${folder} has no effects to check.`);
    const results: Checked[] = [];
    let budget: BudgetName = defaultBudget;
    const judge = (chosen: BudgetName): void => {
      budget = chosen;
      sheet.tools = budgetButtons(budget, judge);
      sheet.outcomes = results.map((result) => result(budget));
      if (sheet.progress !== undefined) return;
      const faulty = sheet.outcomes.filter(({ error, remarks }) => error !== undefined || remarks.length > 0).length;
      const verdict = faulty === 0 ? 'Nothing was found' : `${faulty} ${faulty === 1 ? 'needs' : 'need'} a look`;
      sheet.status = `Checked ${counted(names.length, 'effect')}. ${verdict}.`;
    };
    // The sheet hides the preview, which would only take time from the check.
    preview.transport.pause();
    judge(budget);
    sheet.show();
    for (const [index, name] of names.entries()) {
      sheet.status = `${index + 1} of ${names.length}: ${name}`;
      const pause = pauseInSlices(sheet.signal, (done) => (sheet.progress = (index + done) / names.length));
      const failed =
        (error: unknown): Checked =>
        () => ({ name, error: messageOf(error), remarks: [] });
      results.push(await check(editor, name, pause).catch(failed));
      sheet.signal.throwIfAborted();
      sheet.outcomes = [...sheet.outcomes, results[index](budget)];
    }
    sheet.progress = undefined;
    judge(budget);
  });
}
