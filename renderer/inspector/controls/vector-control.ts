import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { VectorField } from '../../../modules/fields/fields';
import { baseStyles } from '../../ui/base-styles';
import { Control, onEdit } from './control';
import './number-box';

@customElement('kunai-vector-control')
export class VectorControl extends Control<readonly number[]> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
        container-type: inline-size;
      }
      /* The digits matter more than the unit, which the tooltip still gives. */
      @container (width < 220px) {
        kunai-number-box {
          --unit-display: none;
        }
      }
      .X {
        --handle-color: var(--axis-x);
      }
      .Y {
        --handle-color: var(--axis-y);
      }
      .Z {
        --handle-color: var(--axis-z);
      }
    `,
  ];

  @property({ attribute: false }) field!: VectorField;
  /** The values of the other selected systems. */
  @property({ attribute: false }) peers: readonly (readonly number[])[] = [];

  protected override render(): TemplateResult[] {
    return ['X', 'Y', 'Z']
      .slice(0, this.value.length)
      .map(
        (axis, i) =>
          html`<kunai-number-box
            class="grow ${axis}"
            label="${this.label} ${axis}"
            handle=${axis}
            title=${this.field.unit ? `${axis} (${this.field.unit})` : axis}
            .unit=${this.field.unit}
            .rules=${this.field}
            .value=${this.value[i]}
            .mixed=${this.peers.some((peer) => peer[i] !== this.value[i])}
            @edit=${onEdit((value: number) => this.propose(this.value.with(i, value), i))}
          ></kunai-number-box>`,
      );
  }
}
