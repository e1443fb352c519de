import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { titleCase } from '../../../modules/fields/fields';
import { segmentStyles } from '../../ui/segment-styles';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { countText } from './labels';
import './frame-graphs';
import { loadCounts } from './load';
import './sweep-plot';
import './verdict-table';

const layouts = ['split', 'wipe', 'difference'] as const;
const pages = ['graphs', 'verdict', 'sweep'] as const;
const loads = [undefined, ...loadCounts];

/** Under the two sides: how they are laid out, their load, and one page of measurements. */
@customElement('kunai-compare-panel')
export class ComparePanel extends ComparisonView {
  static override styles = [
    comparisonStyles,
    segmentStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 6px;
        padding: 5px 10px;
        background: var(--panel);
      }
      .bar {
        flex-wrap: wrap;
        justify-content: space-between;
        gap: 4px 12px;
      }
      label.row {
        gap: 8px;
        color: var(--label);
      }
      input {
        width: 110px;
        margin: 0;
        height: var(--control-height);
        background: linear-gradient(var(--line), var(--line)) center / 100% 3px no-repeat;
        appearance: none;
        cursor: pointer;
      }
      input::-webkit-slider-thumb {
        width: 12px;
        height: 12px;
        border-radius: 50%;
        background: var(--accent);
        appearance: none;
      }
      .load {
        width: 76px;
        white-space: nowrap;
      }
      .load.scaled {
        color: var(--accent);
      }
      .page {
        height: clamp(104px, 17vh, 190px);
      }
    `,
  ];

  @state() private page: (typeof pages)[number] | undefined = 'graphs';
  /** Where the slider is held. A load is applied on release, since each one replays the effect. */
  @state() private held: number | undefined;

  protected override render(): TemplateResult {
    const { comparison, page } = this;
    const tab = (name: string, pressed: boolean, press: () => void): TemplateResult =>
      html`<button class="quiet" aria-pressed=${pressed} @click=${press}>${titleCase(name)}</button>`;
    const contents = {
      graphs: html`<kunai-frame-graphs class="page" .comparison=${comparison}></kunai-frame-graphs>`,
      verdict: html`<kunai-verdict-table class="page" .comparison=${comparison}></kunai-verdict-table>`,
      sweep: html`<kunai-sweep-plot class="page" .comparison=${comparison}></kunai-sweep-plot>`,
    };
    return html`
      <div class="row bar">
        <div class="row" role="group" aria-label="Layout">
          ${layouts.map((name) => tab(name, name === comparison.layout, () => comparison.setLayout(name)))}
        </div>
        ${this.renderLoad()}
        <div class="row" role="group" aria-label="Measurements" title="Press the open page to fold it away.">
          ${pages.map((name) => tab(name, name === page, () => (this.page = name === page ? undefined : name)))}
        </div>
      </div>
      ${page ? contents[page] : nothing}
    `;
  }

  private renderLoad(): TemplateResult {
    const notch = this.held ?? loads.indexOf(this.comparison.load);
    const count = loads[notch];
    const text = count ? `${countText(count)} at peak` : 'As authored';
    const notchOf = ({ target }: Event): number => (target as HTMLInputElement).valueAsNumber;
    const released = (event: Event): void => {
      this.held = undefined;
      this.comparison.setLoad(loads[notchOf(event)]);
    };
    return html`<label
      class="row"
      title="Scales the preview to this many particles. More are drawn smaller. The file is not changed."
    >
      Load
      <input
        type="range"
        aria-label="Load"
        aria-valuetext=${text}
        max=${loads.length - 1}
        .value=${live(String(notch))}
        @input=${(event: Event) => (this.held = notchOf(event))}
        @change=${released}
      />
      <span class="load ${count ? 'scaled' : ''}">${text}</span>
    </label>`;
  }
}
