import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { wholeText } from '../../../modules/authoring/check/budgets';
import { Control } from '../../inspector/controls/control';
import { baseStyles } from '../../ui/base-styles';
import { winnerAt } from './crossover';
import { countText, millisecondsText } from './labels';
import { mostParticles } from './load';
import { type SweepPoint, sweptCounts, sweptInstances } from './sweep';

/** A lead of this many times has the full colour. */
const fullRatio = 10;

function ratioText(ratio: number): string {
  return ratio >= 100 ? '>99' : ratio.toFixed(ratio < 2 ? 1 : 0);
}

/** Which back end wins, and by how many times, for each count and number of instances. Its value is the chosen row. */
@customElement('kunai-sweep-map')
export class SweepMap extends Control<number> {
  static override styles = [
    baseStyles,
    css`
      :host {
        container-type: inline-size;
      }
      table {
        width: 100%;
        height: 100%;
        border-spacing: 2px;
        table-layout: fixed;
        font-size: 10px;
        line-height: 12px;
        white-space: nowrap;
      }
      th {
        padding: 0;
        color: var(--faint);
        font-weight: normal;
      }
      thead th {
        height: 12px;
      }
      thead th:first-child {
        width: 46px;
        text-align: right;
      }
      th button.quiet {
        width: 100%;
        height: 100%;
        padding: 0 5px;
        justify-content: end;
        font-size: inherit;
      }
      th button[aria-pressed='true'] {
        background: var(--raised);
        color: var(--text);
      }
      td {
        padding: 0;
        border-radius: var(--radius);
        background: color-mix(in srgb, var(--winner, var(--well)) var(--strength, 100%), var(--well));
        color: color-mix(in srgb, var(--winner) 25%, white);
        text-align: center;
      }
      .cpu {
        --winner: var(--cpu);
      }
      .gpu {
        --winner: var(--gpu);
      }
      .beyond {
        background: none;
      }
      @container (width < 370px) {
        table {
          border-spacing: 1px;
        }
        thead th:first-child {
          width: 36px;
        }
        thead th:nth-child(odd) {
          font-size: 0;
        }
        thead th span {
          margin: 0 -8px;
        }
        td span {
          display: none;
        }
      }
    `,
  ];

  @property({ attribute: false }) points: readonly SweepPoint[] = [];
  /** What the second back end is called. */
  @property() rival = '';

  protected override render(): TemplateResult {
    const rows = sweptInstances.map(
      (instances) =>
        html`<tr>
          <th scope="row">
            <button
              class="quiet"
              aria-label="${wholeText(instances)} at once"
              aria-pressed=${instances === this.value}
              @click=${() => this.propose(instances)}
            >
              ${wholeText(instances)}
            </button>
          </th>
          ${sweptCounts.map((count) => this.renderCell(instances, count))}
        </tr>`,
    );
    return html`<table aria-label="The faster back end, by instances and by particles in each">
      <thead>
        <tr>
          <th scope="col">Instances</th>
          ${sweptCounts.map((count) => html`<th scope="col" title="Particles in each instance"><span>${countText(count)}</span></th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>`;
  }

  private renderCell(instances: number, count: number): TemplateResult {
    const point = this.points.find((each) => each.instances === instances && each.count === count);
    if (!point) return html`<td class=${instances * count > mostParticles ? 'beyond' : ''}></td>`;
    const { backend, ratio } = winnerAt(point, this.points) ?? {};
    const times = [['CPU', point.cpu] as const, [this.rival, point.gpu] as const]
      .map(([name, time]) => `${name}: ${time === undefined ? 'not timed' : `${millisecondsText(time)} ms`}`)
      .join('. ');
    const strength = 12 + 43 * Math.min(Math.log(ratio ?? fullRatio) / Math.log(fullRatio), 1);
    const text = ratio ? html`${ratioText(ratio)}<span>×</span>` : '·';
    return html`<td class=${backend ?? ''} style=${styleMap({ '--strength': `${strength}%` })} title=${times}>
      ${text}
    </td>`;
  }
}
