import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import {
  type Gradient,
  gradientMode,
  type GradientMode,
  type MinMaxGradient,
  type Rgba,
} from '../../../../modules/fields/values';
import { baseStyles } from '../../../ui/base-styles';
import '../../../ui/popup';
import '../choice-menu';
import { Control, onEdit } from '../control';
import './color-control';
import './color-swatch';
import './gradient-editor';
import { gradientModes, toGradientMode } from './gradient-modes';

/** One or two colours or gradients, with the menu that turns one form into another. */
@customElement('kunai-gradient-control')
export class GradientControl extends Control<MinMaxGradient> {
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

  protected override render(): TemplateResult {
    return html`${this.renderValue()}
      <kunai-choice-menu
        compact
        label="${this.label} mode"
        title="Colour, gradient, random between two of either, or a random colour from a gradient"
        .options=${gradientModes}
        .value=${gradientMode(this.value)}
        @edit=${onEdit((mode: GradientMode) => this.propose(toGradientMode(this.value, mode)))}
      ></kunai-choice-menu>`;
  }

  private renderValue(): TemplateResult[] {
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
    change: (part: Rgba | Gradient) => MinMaxGradient,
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
