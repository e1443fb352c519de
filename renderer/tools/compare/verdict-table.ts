import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { quantities, type Quantity, tolerances } from '../../../modules/simulation/compare';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { type SystemVerdict, verdictText } from './verdict';

const headings: Record<Quantity, string> = {
  position: 'Δ position',
  velocity: 'Δ velocity',
  size: 'Δ size',
  rotation: 'Δ rotation',
  color: 'Δ colour',
};

/** Both states read back, and the largest differences in each system. */
@customElement('kunai-verdict-table')
export class VerdictTable extends ComparisonView {
  static override styles = [
    comparisonStyles,
    css`
      :host {
        display: grid;
        grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
        gap: 4px;
      }
      .row {
        gap: 10px;
      }
      .scroll {
        overflow: auto;
      }
      table {
        width: 100%;
        border-spacing: 0;
        font-size: 11px;
        text-align: right;
        white-space: nowrap;
      }
      th,
      td {
        padding: 1px 4px;
        font-weight: normal;
      }
      thead th {
        position: sticky;
        top: 0;
        background: var(--panel);
        color: var(--faint);
      }
      th:first-child {
        max-width: 120px;
        text-align: left;
      }
      tbody tr:nth-child(odd) {
        background: var(--well);
      }
      .differs {
        color: var(--danger);
      }
    `,
  ];

  protected override render(): TemplateResult {
    const { verdict, reading, adapter } = this.comparison;
    const invitation =
      adapter === 'none'
        ? 'There is no WebGPU here, so there is nothing to compare the CPU with.'
        : 'Pauses, reads every particle back from both sides, and pairs them by id.';
    const tone = verdict ? (verdict.systems.every(({ agrees }) => agrees) ? '' : 'differs') : 'caption';
    return html`
      <div class="row">
        <button ?disabled=${adapter === 'none'} @click=${() => reading || this.comparison.compareStates()}>
          Compare states
        </button>
        <p class=${tone} aria-live="polite">${reading ? 'Reading…' : verdict ? verdictText(verdict) : invitation}</p>
      </div>
      ${verdict ? this.renderTable(verdict.systems) : nothing}
    `;
  }

  private renderTable(systems: readonly SystemVerdict[]): TemplateResult {
    const cell = (text: string | undefined, isSound: boolean): TemplateResult =>
      html`<td class=${isSound ? '' : 'differs'}>${text ?? '–'}</td>`;
    const count = (value: number | undefined, isSound: boolean): TemplateResult =>
      cell(value?.toLocaleString('en-US'), isSound);
    const difference = (quantity: Quantity, value: number | undefined): TemplateResult =>
      cell(value === 0 ? '0' : value?.toExponential(1), (value ?? 0) <= tolerances[quantity]);
    return html`<div class="scroll" tabindex="0" role="group" aria-label="Differences by system">
      <table>
        <thead>
          <tr>
            <th>System</th>
            <th>CPU</th>
            <th>GPU</th>
            <th title="Alive on one side only">Unpaired</th>
            <th title="Paired particles that differ by more than a tolerance">Apart</th>
            ${quantities.map((name) => html`<th title="The largest. Up to ${tolerances[name].toPrecision(1)} agrees.">${headings[name]}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${systems.map(
            ({ name, alive, particles, agrees }) =>
              html`<tr>
                <th scope="row" class="ellipsis ${agrees ? '' : 'differs'}">${name}</th>
                ${alive.map((each) => count(each, alive[0] === alive[1]))}
                ${[particles?.unmatched, particles?.apart].map((each) => count(each, !each))}
                ${quantities.map((quantity) => difference(quantity, particles?.largest[quantity]))}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
  }
}
