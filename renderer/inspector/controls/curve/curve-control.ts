import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { CurveField } from '../../../../modules/fields/fields';
import type { PlainCurve } from '../../../../modules/fields/values';
import { baseStyles } from '../../../ui/base-styles';
import '../../../ui/popup';
import { Control, onEdit } from '../control';
import '../number-box';
import '../share-slider';
import './curve-editor';
import './curve-thumbnail';

/** A constant, a range, a curve or two curves. */
@customElement('kunai-curve-control')
export class CurveControl extends Control<PlainCurve> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
      }
    `,
  ];

  @property({ attribute: false }) field!: CurveField;

  protected override render(): TemplateResult | TemplateResult[] {
    const { value, label } = this;
    if (typeof value === 'number') {
      const box = this.numberBox(label, value, (next) => next);
      if (this.field.min !== 0 || this.field.max !== 1) return box;
      const edited = onEdit((next: number) => this.propose(next));
      return [html`<kunai-share-slider label=${label} .value=${value} @edit=${edited}></kunai-share-slider>`, box];
    }
    if ('min' in value) {
      return [
        this.numberBox(`${label} min`, value.min, (min) => ({ ...value, min })),
        this.numberBox(`${label} max`, value.max, (max) => ({ ...value, max })),
      ];
    }
    const editor = (): TemplateResult =>
      html`<kunai-curve-editor
        label=${label}
        .value=${value}
        @edit=${onEdit((next: PlainCurve) => this.propose(next))}
      ></kunai-curve-editor>`;
    return html`<kunai-popup class="grow" label="${label} curve" .content=${editor}>
      <kunai-curve-thumbnail .value=${value}></kunai-curve-thumbnail>
    </kunai-popup>`;
  }

  private numberBox(label: string, value: number, change: (value: number) => PlainCurve): TemplateResult {
    return html`<kunai-number-box
      class="grow"
      label=${label}
      .unit=${this.field.unit}
      .rules=${this.field}
      .value=${value}
      @edit=${onEdit((next: number) => this.propose(change(next)))}
    ></kunai-number-box>`;
  }
}
