import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Gradient, Rgba } from '../../../../modules/fields/values';
import { cssColor, cssGradient } from './css-colors';

/** A colour or a gradient: opaque above, and with its alpha over a checker below. */
@customElement('kunai-color-swatch')
export class ColorSwatch extends LitElement {
  static override styles = css`
    :host {
      display: grid;
      grid-template-rows: 1fr 1fr;
      background: var(--checker);
    }
  `;

  @property({ attribute: false }) value!: Rgba | Gradient;

  protected override render(): TemplateResult[] {
    const { value } = this;
    return ([3, 4] as const).map((channels) => {
      const background = 'colors' in value ? cssGradient(value, channels) : cssColor(value.slice(0, channels));
      return html`<div style=${styleMap({ background })}></div>`;
    });
  }
}
