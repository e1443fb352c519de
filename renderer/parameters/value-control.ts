import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { limits } from '../../modules/base/limits';
import { vector } from '../../modules/fields/fields';
import type { NumberParameter, Parameter, ParameterValue } from '../../modules/fields/parameters';
import type { Vector3 } from '../../modules/fields/values';
import '../inspector/controls/color/color-picker';
import '../inspector/controls/color/color-swatch';
import '../inspector/controls/color/gradient-editor';
import { Control, onEdit } from '../inspector/controls/control';
import '../inspector/controls/number-box';
import '../inspector/controls/share-slider';
import '../inspector/controls/vector-control';
import { baseStyles } from '../ui/base-styles';
import { icon, iconButton } from '../ui/icons';
import { clamp, roundTo } from '../ui/numbers';
import '../ui/popup';

const place = vector([0, 0, 0], { unit: 'm', help: '' });

export const hasRange = ({ min, max }: NumberParameter): boolean => min > -limits.magnitude && max < limits.magnitude;

/** It goes on the way that the path ends. */
function nextPoint(points: readonly Vector3[]): Vector3 {
  const [before, last] = [points.at(-2), points.at(-1)!];
  const [x, y, z] = last.map((part, axis) => roundTo(part + (before ? part - before[axis] : +(axis === 0)), 0.001));
  return [x, y, z];
}

/** A slider, a swatch or coordinates, by the parameter's type. */
@customElement('kunai-parameter-value')
export class ValueControl extends Control<ParameterValue> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 3px;
      }
      kunai-share-slider + kunai-number-box {
        flex: 0 0 56px;
      }
      .more {
        justify-self: start;
      }
      button.quiet.more {
        padding: 0 6px 0 2px;
      }
    `,
  ];

  @property({ attribute: false }) parameter!: Parameter;

  protected override render(): TemplateResult {
    const { parameter, label, value } = this;
    const edited = onEdit((next: ParameterValue) => this.propose(next));
    if (parameter.type === 'number') return this.renderNumber(parameter, value as number);
    if (parameter.type === 'path') return this.renderPath(value as readonly Vector3[]);
    if (parameter.type === 'point') return this.renderPoint(label, value as Vector3, (next) => next);
    const isColor = parameter.type === 'color';
    const editor = (): TemplateResult =>
      isColor
        ? html`<kunai-color-picker label=${label} .value=${value} @edit=${edited}></kunai-color-picker>`
        : html`<kunai-gradient-editor label=${label} .value=${value} @edit=${edited}></kunai-gradient-editor>`;
    return html`<kunai-popup label="${label} ${isColor ? 'picker' : 'gradient'}" .content=${editor}>
      <kunai-color-swatch .value=${value}></kunai-color-swatch>
    </kunai-popup>`;
  }

  private renderNumber(parameter: NumberParameter, value: number): TemplateResult {
    const { min, max } = parameter;
    const span = max - min;
    const slid = (share: number): void => this.propose(clamp(roundTo(min + share * span, span / 200), min, max));
    return html`<div class="row">
      ${
        hasRange(parameter) && span > 0
          ? html`<kunai-share-slider
              label=${this.label}
              .value=${(value - min) / span}
              @edit=${onEdit(slid)}
            ></kunai-share-slider>`
          : nothing
      }
      <kunai-number-box
        class="grow"
        label=${this.label}
        .handle=${hasRange(parameter) ? undefined : '↔'}
        .rules=${parameter}
        .value=${value}
        @edit=${onEdit((next: number) => this.propose(next))}
      ></kunai-number-box>
    </div>`;
  }

  private renderPoint(label: string, point: Vector3, whole: (next: Vector3) => ParameterValue): TemplateResult {
    return html`<kunai-vector-control
      class="grow"
      label=${label}
      .field=${place}
      .value=${point}
      @edit=${onEdit((next: Vector3) => this.propose(whole(next)))}
    ></kunai-vector-control>`;
  }

  private renderPath(points: readonly Vector3[]): TemplateResult {
    const rows = points.map((point, i) => {
      const label = `${this.label} point ${i + 1}`;
      return html`<div class="row">
        ${this.renderPoint(label, point, (next) => points.with(i, next))}
        ${iconButton('close', `Remove ${label}`, () => this.propose(points.toSpliced(i, 1)), points.length === 1)}
      </div>`;
    });
    return html`${rows}
      <button
        class="quiet more"
        aria-label="Add a point to ${this.label}"
        ?disabled=${points.length === limits.pathPoints}
        @click=${() => this.propose([...points, nextPoint(points)])}
      >
        ${icon('add')}Point
      </button>`;
  }
}
