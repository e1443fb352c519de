import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Field } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import type { MinMaxCurve } from '../../modules/fields/values';
import { Control } from '../controls/control';
import { anyNumber } from '../controls/number-box';
import { scrub } from '../controls/scrub';
import { baseStyles } from '../ui/base-styles';
import { fieldControl } from './field-control';
import { pathProperty } from './path-property';

/** A label and its control. With `stacked` the label sits above, as in a table. */
@customElement('kunai-field-row')
export class FieldRow extends Control<unknown> {
  static override styles = [
    baseStyles,
    css`
      .field {
        display: grid;
        grid-template-columns: var(--label-width, 122px) minmax(0, 1fr);
        align-items: center;
        min-height: var(--control-height);
      }
      .label {
        padding: 3px 6px 3px 0;
        color: var(--label);
        line-height: 14px;
        touch-action: none;
      }
      .field:hover > .label {
        color: var(--text);
      }
      .number > .label,
      .integer > .label,
      .range > .label,
      .curve > .label {
        cursor: ew-resize;
      }
      .list,
      .group,
      :host([stacked]) .field {
        position: relative;
        grid-template-columns: minmax(0, 1fr);
      }
      :host([stacked]) {
        --unit-display: none;
      }
      :host([stacked]) .label {
        padding: 0 0 0 2px;
        font-size: 10.5px;
        line-height: 16px;
        white-space: nowrap;
      }
      /* Lines plain values up with those that have a mode menu. */
      :host(:not([stacked])) .field:not(.curve, .gradient, .list, .group) {
        padding-right: var(--mode-gutter, 0);
      }
    `,
  ];

  @property({ attribute: false }) field!: Field;
  @property(pathProperty) path: Path = [];
  /** Shown in place of the label, where that is longer for a screen reader. */
  @property() caption?: string;

  protected override render(): TemplateResult {
    const { field, label } = this;
    const propose = (value: unknown): void => {
      this.propose(value);
      // A refused tick has to be taken back.
      this.requestUpdate();
    };
    return html`<div class="field ${field.kind}">
      <span class="label" title=${field.help} @pointerdown=${(press: PointerEvent) => this.scrub(press)}
        >${this.caption ?? label}</span
      >
      ${fieldControl(field, label, this.path, this.value, propose)}
    </div>`;
  }

  /** A range moves as a whole, and a curve by its multiplier. */
  private scrub(press: PointerEvent): void {
    const { field } = this;
    if (field.kind === 'range') return scrub(press, this.value as number[], field, (ends) => this.propose(ends));
    if (field.kind !== 'number' && field.kind !== 'integer' && field.kind !== 'curve') return;
    const value = this.value as MinMaxCurve;
    if (typeof value === 'number') scrub(press, [value], field, ([next]) => this.propose(next));
    else if ('min' in value) scrub(press, [value.min, value.max], field, ([min, max]) => this.propose({ min, max }));
    else scrub(press, [value.multiplier ?? 1], anyNumber, ([multiplier]) => this.propose({ ...value, multiplier }));
  }
}
