import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Store } from '../../document/store';
import { ticks } from '../../ui/numbers';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { type Adapter, countText, millisecondsText } from './labels';
import type { Sample } from './history';
import './line-chart';
import type { Axis, Line } from './line-chart';

const notes: Record<Adapter, string> = {
  gpu: 'Times on the GPU come from its timestamps, if it offers them.',
  software: 'WebGPU runs in software here: these are not a GPU’s times.',
  none: 'There is no WebGPU here, so both sides run on the CPU.',
};

const fewestFramesAcross = 20;

/** Count, step time and draw time of both sides over the last frames played. */
@customElement('kunai-frame-graphs')
export class FrameGraphs extends ComparisonView {
  static override styles = [
    comparisonStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) auto / repeat(4, minmax(0, 1fr));
        gap: 5px 8px;
      }
      figure {
        display: grid;
        grid-template: auto auto 1fr / minmax(0, 1fr);
        margin: 0;
        font-size: 11px;
      }
      figcaption {
        color: var(--label);
      }
      .latest {
        gap: 8px;
        margin-bottom: 2px;
        white-space: nowrap;
      }
      .key {
        grid-column: 1 / -1;
      }
    `,
  ];

  protected override watched(): Store[] {
    return [this.comparison, this.editor.preview.frames];
  }

  protected override render(): TemplateResult {
    const { adapter, history } = this.comparison;
    const passes = `Draw on ${adapter === 'gpu' ? 'GPU' : 'adapter'}, ms`;
    return html`
      ${this.renderGraph('count', 'Particles', 'Alive. The GPU’s count comes a frame or two late.')}
      ${this.renderGraph('step', 'Step, ms', 'One step of the simulation, as a running mean.')}
      ${this.renderGraph('drawOnMain', 'Draw on CPU, ms', 'On the main thread: filling, sorting, uploading, recording.')}
      ${this.renderGraph('drawOnAdapter', passes, 'The render passes by timestamps, with ground and bloom.')}
      <div class="key">
        ${this.renderKey()}
        <p class="caption ellipsis">${notes[adapter]} ${history.frames.length > 0 ? '' : 'Play to record.'}</p>
      </div>
    `;
  }

  private renderGraph(measure: keyof Sample, title: string, help: string): TemplateResult {
    const { frames } = this.comparison.history;
    const text = measure === 'count' ? countText : millisecondsText;
    const lines = (['cpu', 'gpu'] as const).map((backend, side): Line => ({
      backend,
      points: frames.flatMap((samples, i) => {
        const value = samples[side][measure];
        return value === undefined ? [] : [[i, value] as const];
      }),
    }));
    const top = Math.max(0, ...lines.flatMap(({ points }) => points.map(([, value]) => value))) || 1;
    const x: Axis = { share: (frame) => frame / Math.max(frames.length - 1, fewestFramesAcross), ticks: [], text };
    const y: Axis = { share: (value) => value / top, ticks: ticks(0, top, 3), text };
    const latest = lines.map(({ backend, points }) => {
      const value = points.at(-1)?.[1];
      return html`<span class=${backend}>${value === undefined ? '–' : text(value)}</span>`;
    });
    return html`<figure title=${help}>
      <figcaption class="ellipsis">${title}</figcaption>
      <div class="row latest">${latest}</div>
      <kunai-line-chart aria-hidden="true" .x=${x} .y=${y} .lines=${lines}></kunai-line-chart>
    </figure>`;
  }
}
