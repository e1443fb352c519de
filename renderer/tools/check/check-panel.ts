import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { isOverBudget } from '../../../modules/authoring/check/budget-findings';
import { budgetNames, budgets, measureEntries, percentText } from '../../../modules/authoring/check/budgets';
import type { Finding, Fix, Subject } from '../../../modules/authoring/check/finding';
import { hundredMeasures } from '../../../modules/authoring/check/hundred';
import type { Measurement } from '../../../modules/authoring/check/measurement';
import type { Obstacle } from '../../../modules/authoring/check/obstacles';
import { titleCase } from '../../../modules/fields/fields';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { icon } from '../../ui/icons';
import { segmentStyles } from '../../ui/segment-styles';
import { checkStyles } from './check-styles';
import { ShipCheck } from './ship-check';

/** The effect's cost against a budget, and what to do about it. It fires `inspect` when it has selected a system. */
@customElement('kunai-check-panel')
export class CheckPanel extends EditorView {
  static override styles = [baseStyles, segmentStyles, checkStyles];

  @property({ type: Boolean }) open = false;
  @query('.findings') private list!: HTMLElement;
  private check!: ShipCheck;

  protected watched(): Store[] {
    return [(this.check ??= new ShipCheck(this.editor))];
  }

  protected override willUpdate(): void {
    this.check.setOpen(this.open);
  }

  protected override render(): unknown {
    if (!this.open) return nothing;
    const { check } = this;
    const { progress, measurement, problem } = check;
    const isRunning = progress !== undefined;
    const status = isRunning ? 'Checking…' : check.isStale ? 'Not checked' : '';
    return html`
      <header class="row">
        <div class="row" role="group" aria-label="Budget">
          ${budgetNames.map(
            (name) =>
              html`<button class="quiet" aria-pressed=${name === check.budget} @click=${() => check.setBudget(name)}>
                ${titleCase(name)}
              </button>`,
          )}
        </div>
        <span class="grow ellipsis" role="status">${status}</span>
        <button class="run" @click=${() => (isRunning ? check.cancel() : check.start())}>
          ${isRunning ? 'Cancel' : 'Check again'}
        </button>
      </header>
      <div class="track">${isRunning ? this.renderProgress(progress) : nothing}</div>
      <div class="report ${check.isStale ? 'stale' : ''}" aria-busy=${isRunning}>
        ${problem ? html`<p role="alert">${problem}</p>` : nothing} ${this.renderCost(measurement)}
        ${this.renderHundred()} ${measurement ? [this.renderFindings(), this.renderObstacles()] : nothing}
      </div>
    `;
  }

  private renderProgress(progress: number): TemplateResult {
    return html`<div
      role="progressbar"
      aria-label="Ship check"
      aria-valuenow=${Math.round(100 * progress)}
      style=${styleMap({ width: percentText(progress) })}
    ></div>`;
  }

  private renderCost(measurement: Measurement | undefined): TemplateResult {
    const rows = measureEntries.map(([name, { title, help, text }]) => {
      const [value, limit] = [measurement?.cost[name] ?? 0, budgets[this.check.budget][name]];
      return html`<tr
        class=${measurement && isOverBudget(measurement, name, this.check.budget) ? 'over' : ''}
        title=${help}
      >
        <th scope="row">${title}</th>
        <td class="gauge">
          <div style=${styleMap({ '--share': `${Math.ceil(100 * Math.min(value / limit, 1))}%` })}></div>
        </td>
        <td class="value">${measurement ? text(value) : '–'}</td>
        <td class="limit">${text(limit)}</td>
      </tr>`;
    });
    return html`<section>
      <table>
        <tr>
          <th scope="col" colspan="2"><h2>Cost</h2></th>
          <th scope="col">Measured</th>
          <th scope="col">Budget</th>
        </tr>
        ${rows}
        <tr title="Billboards are cut to the outline of their sprite, and the picture stays the same.">
          <th scope="row" colspan="2">Pixels saved by cropping</th>
          <td class="value">${measurement ? percentText(measurement.croppedShare) : '–'}</td>
        </tr>
      </table>
      ${this.check.notes.map((note) => html`<p class="caption">${note}</p>`)}
    </section>`;
  }

  private renderHundred(): TemplateResult {
    const { cost, note } = this.check.hundred ?? {};
    const tiles = hundredMeasures.map(([name, { title, help, text }]) => {
      const value = cost?.[name];
      return html`<div title=${help}>
        <dt>${title}</dt>
        <dd>${value === undefined ? '–' : text(value)}</dd>
      </div>`;
    });
    return html`<section aria-label="100 instances">
      <h2>100 instances</h2>
      <dl>${tiles}</dl>
      ${note ? html`<p class="caption">${note}</p>` : nothing}
    </section>`;
  }

  private renderFindings(): TemplateResult {
    const { findings, isStale, budget } = this.check;
    const clear = html`<p class="row clear">${icon('done')}None. It is ready to ship on ${budget}.</p>`;
    return html`<section class="findings" tabindex="-1" aria-label="Findings">
      <h2>Findings${findings.length > 0 ? ` · ${findings.length}` : ''}</h2>
      ${findings.map((finding) => this.renderFinding(finding))} ${findings.length > 0 || isStale ? nothing : clear}
    </section>`;
  }

  private renderObstacles(): TemplateResult | typeof nothing {
    const { obstacles } = this.check;
    if (obstacles.length === 0) return nothing;
    return html`<section aria-label="Drawn apart">
      <h2>Drawn apart · ${obstacles.length}</h2>
      ${obstacles.map((obstacle) => this.renderCard(obstacle, 'draws'))}
    </section>`;
  }

  private renderFinding(finding: Finding): TemplateResult {
    return this.renderCard(finding, finding.kind === 'file' || finding.kind === 'budget' ? 'error' : 'warning');
  }

  private renderCard(
    { title, subjects, message, fix }: Finding | Obstacle,
    tone: 'error' | 'warning' | 'draws',
  ): TemplateResult {
    const subjectButton = (subject: Subject): TemplateResult =>
      html`<button class="subject" title="Show it in the inspector" @click=${() => this.inspect(subject)}>
        ${icon(subject.path[0] === 'meshes' ? 'mesh' : 'system')}<span class="ellipsis">${subject.name}</span>
      </button>`;
    return html`<article class=${tone} aria-label=${title}>
      ${icon(tone)}
      <h3>${title}</h3>
      <p>${message}</p>
      <div class="row actions">
        ${subjects.map(subjectButton)}
        ${fix && html`<button class="fix" @click=${() => this.apply(fix)}><span class="ellipsis">${fix.label}</span></button>`}
      </div>
    </article>`;
  }

  private inspect(subject: Subject): void {
    this.check.select(subject);
    this.dispatchEvent(new Event('inspect'));
  }

  private apply(fix: Fix): void {
    // The button goes with its finding, and a second press must not land on the next one's.
    this.list.focus({ preventScroll: true });
    this.check.apply(fix);
  }
}
