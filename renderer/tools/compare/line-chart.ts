import { css, html, LitElement, svg, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Backend } from '../../../modules/format/effect';

export interface Axis {
  /** From 0 to 1 along it. */
  share(value: number): number;
  readonly ticks: readonly number[];
  text(value: number): string;
}

export interface Line {
  readonly backend: Backend;
  readonly points: readonly (readonly [x: number, y: number])[];
}

/** A line for each back end. The GPU's is dashed, so that the CPU's shows where they coincide. */
@customElement('kunai-line-chart')
export class LineChart extends LitElement {
  static override styles = css`
    :host {
      position: relative;
      display: block;
      border-radius: var(--radius);
      background: var(--well);
      color: var(--faint);
      font-size: 10px;
      line-height: 12px;
    }
    div {
      position: absolute;
      inset: 10px 6px 9px 32px;
    }
    :host([dots]) div {
      inset: 10px 16px 20px 40px;
    }
    svg {
      width: 100%;
      height: 100%;
      overflow: visible;
      fill: none;
    }
    path {
      stroke: var(--raised);
      stroke-linejoin: round;
      vector-effect: non-scaling-stroke;
    }
    .cpu {
      stroke: var(--cpu);
      stroke-width: 1.5;
    }
    .gpu {
      stroke: var(--gpu);
      stroke-width: 1.5;
    }
    :host(:not([dots])) .gpu {
      stroke-dasharray: 4 3;
    }
    path.dots {
      stroke-width: 5;
      stroke-linecap: round;
    }
    span {
      position: absolute;
    }
    .x {
      top: calc(100% + 5px);
      translate: -50%;
    }
    .y {
      right: calc(100% + 4px);
      translate: 0 50%;
    }
  `;

  @property({ attribute: false }) x!: Axis;
  @property({ attribute: false }) y!: Axis;
  @property({ attribute: false }) lines: readonly Line[] = [];
  /** Marks each point, and leaves room for the ticks of x. */
  @property({ type: Boolean, reflect: true }) dots = false;

  protected override render(): TemplateResult {
    const { x, y } = this;
    const grid = [...x.ticks.map((at) => `M${x.share(at)} 0v1`), ...y.ticks.map((at) => `M0 ${1 - y.share(at)}h1`)];
    const paths = this.lines.map(({ backend, points }) => {
      const places = points.map(([across, up]) => `${x.share(across)} ${1 - y.share(up)}`);
      const line = places.map((place, i) => `${i > 0 ? 'L' : 'M'}${place}`).join('');
      const dots = this.dots ? places.map((place) => `M${place}h0`).join('') : '';
      return svg`<path class="${backend} line" d=${line} /><path class="${backend} dots" d=${dots} />`;
    });
    const labels = (axis: Axis, name: string, edge: string): TemplateResult[] =>
      axis.ticks.map(
        (at) =>
          html`<span class=${name} style=${styleMap({ [edge]: `${100 * axis.share(at)}%` })}>${axis.text(at)}</span>`,
      );
    return html`<div>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none">
        <path d=${grid.join('')} />
        ${paths}
      </svg>
      ${labels(x, 'x', 'left')} ${labels(y, 'y', 'bottom')}
    </div>`;
  }
}
