import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { onEdit } from '../../inspector/controls/control';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { crossoverText, leastMilliseconds } from './crossover';
import { adapterNames, countText, millisecondsText } from './labels';
import './line-chart';
import type { Axis, Line } from './line-chart';
import { sweptCounts } from './sweep';
import './sweep-map';

function logAxis(low: number, high: number, text: Axis['text']): Axis {
  const [from, to] = [Math.log10(low), Math.log10(high)];
  const ticks = Array.from({ length: Math.floor(to - from + 1e-9) + 1 }, (_, i) => low * 10 ** i);
  return { share: (value) => (Math.log10(value) - from) / (to - from), ticks, text };
}

const countAxis = logAxis(sweptCounts[0], sweptCounts.at(-1)!, countText);

/** A map of where each back end wins, and for one of its rows, frame time against count and where the lines cross. */
@customElement('kunai-sweep-plot')
export class SweepPlot extends ComparisonView {
  static override styles = [
    comparisonStyles,
    css`
      :host {
        display: flex;
        gap: 10px;
        container-type: inline-size;
      }
      kunai-sweep-map {
        flex: 4 1 0;
        min-width: 0;
      }
      kunai-line-chart {
        flex: 3 1 0;
      }
      @container (width < 820px) {
        kunai-line-chart {
          display: none;
        }
      }
      .words {
        flex: 0 0 clamp(150px, 26cqw, 220px);
        display: flex;
        flex-direction: column;
        gap: 5px;
        overflow: auto;
      }
      .row {
        gap: 8px;
      }
      .key {
        flex-wrap: wrap;
        gap: 0 12px;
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

  @state() private instances = 1;

  protected override render(): TemplateResult {
    const { comparison } = this;
    const { sweep, adapter } = comparison;
    const points = sweep?.points ?? [];
    const row = points.filter(({ instances }) => instances === this.instances);
    const running = sweep?.status === 'running';
    const lines = (['cpu', 'gpu'] as const).map((backend): Line => ({
      backend,
      points: row.flatMap(({ count, [backend]: time }) =>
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
          ${sweep && !running ? crossoverText(points, this.instances, adapter) : 'Which is faster, and by how many times, for so many instances of so many particles.'}
        </p>
        <div class="key">${this.renderKey()}</div>
        ${adapter === 'software' ? html`<p class="caption">WebGPU runs in software here, so this says nothing about a GPU.</p>` : nothing}
      </div>
      <kunai-sweep-map
        rival=${adapterNames[adapter]}
        .points=${points}
        .value=${this.instances}
        @edit=${onEdit((instances: number) => (this.instances = instances))}
      ></kunai-sweep-map>
      <kunai-line-chart
        dots
        role="img"
        aria-label="Milliseconds a frame against count"
        title="Milliseconds a frame against particles in each instance, for the chosen row"
        .x=${countAxis}
        .y=${logAxis(10 ** low, 10 ** high, millisecondsText)}
        .lines=${lines}
      ></kunai-line-chart>
    `;
  }
}
