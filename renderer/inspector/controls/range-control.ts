import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { RangeField } from '../../../modules/fields/fields';
import { baseStyles } from '../../ui/base-styles';
import { Control, onEdit } from './control';
import './number-box';

@customElement('kunai-range-control')
export class RangeControl extends Control<readonly number[]> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
      }
    `,
  ];

  @property({ attribute: false }) field!: RangeField;
  /** The values of the other selected systems. */
  @property({ attribute: false }) peers: readonly (readonly number[])[] = [];

  protected override render(): TemplateResult[] {
    return ['min', 'max'].map(
      (end, i) =>
        html`<kunai-number-box
          class="grow"
          label="${this.label} ${end}"
          .unit=${this.field.unit}
          .rules=${this.field}
          .value=${this.value[i]}
          .mixed=${this.peers.some((peer) => peer[i] !== this.value[i])}
          @edit=${onEdit((value: number) => this.propose(this.value.with(i, value), i))}
        ></kunai-number-box>`,
    );
  }
}
