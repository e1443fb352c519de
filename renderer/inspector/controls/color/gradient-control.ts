import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Gradient, PlainGradient, Rgba } from '../../../../modules/fields/values';
import { baseStyles } from '../../../ui/base-styles';
import '../../../ui/popup';
import { Control, onEdit } from '../control';
import './color-control';
import './color-swatch';
import './gradient-editor';

/** One or two colours or gradients. */
@customElement('kunai-gradient-control')
export class GradientControl extends Control<PlainGradient> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
      }
    `,
  ];

  /** Above 1, its colours have an intensity. */
  @property({ type: Number }) max = 1;

  protected override render(): TemplateResult[] {
    const { value, label } = this;
    if (Array.isArray(value)) return [this.renderPart(label, value as Rgba, (color) => color as Rgba)];
    const parts = Object.entries(value) as [string, Rgba | Gradient][];
    return parts.map(([name, part], i) => {
      const partLabel = parts.length === 1 ? label : `${label} ${i + 1}`;
      return this.renderPart(partLabel, part, (next) => ({ ...value, [name]: next }));
    });
  }

  private renderPart(
    label: string,
    part: Rgba | Gradient,
    change: (part: Rgba | Gradient) => PlainGradient,
  ): TemplateResult {
    const edited = onEdit((next: Rgba | Gradient) => this.propose(change(next)));
    const { max } = this;
    if (!('colors' in part))
      return html`<kunai-color-control
        class="grow"
        label=${label}
        .field=${{ max }}
        .value=${part}
        @edit=${edited}
      ></kunai-color-control>`;
    const editor = (): TemplateResult =>
      html`<kunai-gradient-editor label=${label} .max=${max} .value=${part} @edit=${edited}></kunai-gradient-editor>`;
    return html`<kunai-popup class="grow" label="${label} gradient" .content=${editor}>
      <kunai-color-swatch .value=${part}></kunai-color-swatch>
    </kunai-popup>`;
  }
}
