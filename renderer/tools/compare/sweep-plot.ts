import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { crossoverText, leastMilliseconds } from './crossover';
import { countText, millisecondsText } from './labels';
import './line-chart';
import type { Axis, Line } from './line-chart';
import { loadCounts } from './load';

function logAxis(low: number, high: number, text: Axis['text']): Axis {
  const [from, to] = [Math.log10(low), Math.log10(high)];
  const ticks = Array.from({ length: Math.floor(to - from + 1e-9) + 1 }, (_, i) => low * 10 ** i);
  return { share: (value) => (Math.log10(value) - from) / (to - from), ticks, text };
}

const countAxis = logAxis(loadCounts[0], loadCounts.at(-1)!, countText);

/** Step time against count for both back ends, and where the lines cross. */
@customElement('kunai-sweep-plot')
export class SweepPlot extends ComparisonView {
  static override styles = [
    comparisonStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) / 220px minmax(0, 1fr);
        gap: 12px;
      }
      .words {
        display: flex;
        flex-direction: column;
        gap: 5px;
        overflow: auto;
      }
      .row {
        gap: 8px;
      }
      .key {
        margin-top: auto;
      }
      progress {
        height: 4px;
        appearance: none;
      }
      progress::-webkit-progress-bar {
        background: var(--well);
      }
      progress::-webkit-progress-value {
        background: var(--accent);
      }
    `,
  ];

  protected override render(): TemplateResult {
    const { comparison } = this;
    const { sweep, adapter } = comparison;
    const running = sweep?.status === 'running';
    const lines = (['cpu', 'gpu'] as const).map((backend): Line => ({
      backend,
      points: (sweep?.points ?? []).flatMap(({ count, [backend]: time }) =>
        time === undefined ? [] : [[count, Math.max(time, leastMilliseconds)] as const],
      ),
    }));
    const powers = lines.flatMap(({ points }) => points.map(([, time]) => Math.log10(time)));
    const [low, high] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
    return html`
      <div class="words">
        <div class="row">
          <button @click=${() => (running ? comparison.cancelSweep() : comparison.startSweep())}>
            ${running ? 'Cancel' : 'Run sweep'}
          </button>
          ${running ? html`<progress class="grow" aria-label="Sweep" .value=${sweep.progress}></progress>` : nothing}
          ${sweep?.status === 'cancelled' ? html`<span class="caption">Stopped early</span>` : nothing}
        </div>
        <p class=${sweep && !running ? 'outcome' : 'caption'} aria-live="polite">
          ${sweep && !running ? crossoverText(sweep.points, adapter) : 'Milliseconds a step, against the number of particles in this effect.'}
        </p>
        ${adapter === 'software' ? html`<p class="caption">WebGPU runs in software here, so this says nothing about a GPU.</p>` : nothing}
        <div class="key">${this.renderKey()}</div>
      </div>
      <kunai-line-chart
        dots
        role="img"
        aria-label="Milliseconds a step against count"
        .x=${countAxis}
        .y=${logAxis(10 ** low, 10 ** high, millisecondsText)}
        .lines=${lines}
      ></kunai-line-chart>
    `;
  }
}
