import { dequal } from 'dequal';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { ColorField } from '../../../../modules/fields/fields';
import { baseStyles } from '../../../ui/base-styles';
import '../../../ui/popup';
import { Control, onEdit } from '../control';
import '../number-box';
import './color-picker';
import './color-swatch';
import { leastIntensity, scaled } from './intensity';

/** One colour with alpha, and an intensity if its field allows HDR. */
@customElement('kunai-color-control')
export class ColorControl extends Control<readonly number[]> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
      }
      kunai-number-box {
        flex: 0 0 64px;
      }
    `,
  ];

  @property({ attribute: false }) field!: ColorField;
  /** Kept apart from the value, so that it holds still while the colour is darkened. */
  @state() private intensity = 1;
  private proposed: readonly number[] | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('value')) return;
    this.intensity = Math.max(leastIntensity(this.value), dequal(this.value, this.proposed) ? this.intensity : 1);
  }

  protected override render(): TemplateResult {
    const { label, field } = this;
    const plain = scaled(this.value, 1 / this.intensity);
    const picker = (): TemplateResult =>
      html`<kunai-color-picker
        label=${label}
        .value=${plain}
        @edit=${onEdit((color: readonly number[]) => this.change(color, this.intensity))}
      ></kunai-color-picker>`;
    return html`<kunai-popup class="grow" label="${label} picker" .content=${picker}>
        <kunai-color-swatch .value=${plain}></kunai-color-swatch>
      </kunai-popup>
      ${
        field.max > 1
          ? html`<kunai-number-box
              label="${label} intensity"
              title="Intensity: multiplies red, green and blue"
              handle="×"
              .rules=${{ min: 1, max: field.max }}
              .value=${this.intensity}
              @edit=${onEdit((intensity: number) => this.change(plain, intensity))}
            ></kunai-number-box>`
          : nothing
      }`;
  }

  private change(plain: readonly number[], intensity: number): void {
    const { max } = this.field;
    if (intensity < 1 || intensity > max) return this.refuse(`the intensity must be from 1 to ${max}.`);
    this.intensity = intensity;
    this.proposed = scaled(plain, intensity);
    this.propose(this.proposed);
  }
}
