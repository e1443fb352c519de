import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { baseStyles } from '../../ui/base-styles';
import '../../ui/popup';
import { optionTitle } from './choice-menu';
import { Control } from './control';

/** Any number of words out of several. */
@customElement('kunai-flags-control')
export class FlagsControl extends Control<readonly string[]> {
  static override styles = [
    baseStyles,
    css`
      .summary {
        padding: 0 6px;
        background: var(--hover);
        text-align: left;
      }
      .summary::after {
        content: '';
        width: 7px;
        height: 4px;
        background: var(--label);
        clip-path: polygon(0 0, 100% 0, 50% 100%);
      }
    `,
  ];

  @property({ attribute: false }) options: readonly string[] = [];

  private get hasAll(): boolean {
    return this.value.length === this.options.length;
  }

  protected override render(): TemplateResult {
    const summary = this.hasAll ? 'Everything' : this.value.map(optionTitle).join(', ') || 'Nothing';
    return html`<kunai-popup label=${this.label} .content=${() => this.renderBoxes()}>
      <span class="summary row" title=${summary}><span class="grow ellipsis">${summary}</span></span>
    </kunai-popup>`;
  }

  private renderBoxes(): TemplateResult {
    const { value, options, hasAll } = this;
    return html`${this.renderBox('Everything', hasAll, hasAll ? [] : options)}
    ${options.map((option) => {
      const isOn = value.includes(option);
      const next = isOn ? value.filter((other) => other !== option) : [...value, option];
      return this.renderBox(optionTitle(option), isOn, next);
    })}`;
  }

  private renderBox(title: string, isOn: boolean, next: readonly string[]): TemplateResult {
    const toggled = (): void => {
      this.propose(next);
      // A refused tick has to be taken back.
      this.requestUpdate();
    };
    return html`<label class="tick"
      ><input type="checkbox" .checked=${live(isOn)} @change=${toggled} />${title}</label
    >`;
  }
}
