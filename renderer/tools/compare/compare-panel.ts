import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { wholeText } from '../../../modules/authoring/check/budgets';
import { titleCase } from '../../../modules/fields/fields';
import { onEdit } from '../../inspector/controls/control';
import { segmentStyles } from '../../ui/segment-styles';
import { comparisonStyles, ComparisonView } from './comparison-view';
import { countText } from './labels';
import './frame-graphs';
import { instanceCounts, loadCounts } from './load';
import './notch-slider';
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
        container-type: inline-size;
      }
      .bar {
        flex-wrap: wrap;
        justify-content: space-between;
        gap: 4px 12px;
      }
      .sliders {
        gap: 12px;
      }
      @container (width < 760px) {
        .sliders {
          order: 1;
        }
      }
      kunai-notch-slider:last-child {
        --slider-width: 70px;
        --text-width: 34px;
      }
      .page {
        height: clamp(104px, 17vh, 190px);
      }
    `,
  ];

  @state() private page: (typeof pages)[number] | undefined = 'graphs';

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
        ${this.renderSliders()}
        <div class="row" role="group" aria-label="Measurements" title="Press the open page to fold it away.">
          ${pages.map((name) => tab(name, name === page, () => (this.page = name === page ? undefined : name)))}
        </div>
      </div>
      ${page ? contents[page] : nothing}
    `;
  }

  private renderSliders(): TemplateResult {
    const { comparison } = this;
    const each = comparison.instances > 1 ? 'each' : 'at peak';
    return html`<div class="row sliders">
      <kunai-notch-slider
        label="Load"
        title="Scales each instance to this many particles. More are drawn smaller. The file is not changed."
        .texts=${loads.map((count) => (count ? `${countText(count)} ${each}` : 'As authored'))}
        .value=${loads.indexOf(comparison.load)}
        @edit=${onEdit((notch: number) => comparison.setLoad(loads[notch]))}
      ></kunai-notch-slider>
      <kunai-notch-slider
        label="Instances"
        title="Plays this many at once on each side, each with its own seed, as a game would."
        .texts=${instanceCounts.map(wholeText)}
        .value=${instanceCounts.indexOf(comparison.instances)}
        @edit=${onEdit((notch: number) => comparison.setLoad(comparison.load, instanceCounts[notch]))}
      ></kunai-notch-slider>
    </div>`;
  }
}
