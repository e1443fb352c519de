import { dequal } from 'dequal';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Field } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { isExpression, type PlainCurve } from '../../modules/fields/values';
import { Control } from './controls/control';
import { anyNumber } from './controls/number-box';
import { scrub } from './controls/scrub';
import { baseStyles } from '../ui/base-styles';
import { icon } from '../ui/icons';
import { takeKey } from '../ui/keys';
import { fieldControl } from './field-control';
import { pathProperty, peersProperty } from './path-property';

/** A label and its control. With `stacked` the label sits above, as in a table. */
@customElement('kunai-field-row')
export class FieldRow extends Control<unknown> {
  static override styles = [
    baseStyles,
    css`
      .field {
        position: relative;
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
      .reset,
      .reset:hover {
        position: absolute;
        top: 0;
        left: -12px;
        width: 12px;
        padding: 0;
        background: none;
        color: var(--accent);
      }
      .field:not(.list, .group, .script) > .reset {
        top: calc(50% - var(--control-height) / 2);
      }
      .reset::before {
        content: '';
        width: 4px;
        height: 4px;
        border-radius: 2px;
        background: var(--accent);
      }
      .reset .icon,
      .field:hover > .reset::before {
        display: none;
      }
      .field:hover > .reset .icon {
        display: block;
        width: 11px;
      }
      .mixed {
        justify-content: space-between;
        background: var(--well);
        color: var(--label);
      }
      .field:is(.curve, .gradient, .color, .list) > :is(.mixed, [mixed]) {
        margin-right: var(--mode-gutter, 0);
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
      .modal {
        display: flex;
        gap: 3px;
      }
      .modal > :first-child {
        flex: 1;
        min-width: 0;
      }
      .list,
      .group,
      .script,
      :host([stacked]) .field {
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
      :host(:not([stacked])) .field:not(.curve, .gradient, .color, .script, .list, .group) {
        padding-right: var(--mode-gutter, 0);
      }
    `,
  ];

  @property({ attribute: false }) field!: Field;
  @property(pathProperty) path: Path = [];
  /** Shown in place of the label, where that is longer for a screen reader. */
  @property() caption?: string;
  /** The values of the other selected systems. */
  @property(peersProperty) peers: readonly unknown[] = [];
  /** Marks a value that is not the default, with a button that resets it. */
  @property({ type: Boolean }) resettable = false;

  protected override render(): TemplateResult {
    const { field, label } = this;
    const propose = (value: unknown, part?: number): void => {
      this.propose(value, part);
      // A refused tick has to be taken back.
      this.requestUpdate();
    };
    return html`<div class="field ${field.kind}" @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}>
      <span class="label" title=${field.help} @pointerdown=${(press: PointerEvent) => this.scrub(press)}
        >${this.caption ?? label}</span
      >
      ${fieldControl(field, label, this.path, this.value, propose, this.peers)} ${this.renderReset()}
    </div>`;
  }

  private renderReset(): TemplateResult | typeof nothing {
    const { field, label } = this;
    if (!this.resettable || [this.value, ...this.peers].every((value) => dequal(value, field.default))) return nothing;
    const reset = (): void => this.propose(field.default);
    // Tab passes it by, or Tab and Space would reset the value that was just typed.
    return html`<button
      class="reset"
      tabindex="-1"
      aria-label="Reset ${label}"
      title="Reset to the default (Alt+R)"
      @click=${reset}
    >
      ${icon('restart')}
    </button>`;
  }

  private keyPressed(event: KeyboardEvent): void {
    if (this.resettable) takeKey(event, { 'Alt+r': () => this.propose(this.field.default) });
  }

  /** A range moves as a whole, and a curve by its multiplier. */
  private scrub(press: PointerEvent): void {
    const { field } = this;
    if (field.kind === 'range') return scrub(press, this.value as number[], field, (ends) => this.propose(ends));
    if (field.kind !== 'number' && field.kind !== 'integer' && field.kind !== 'curve') return;
    if (isExpression(this.value)) return;
    const value = this.value as PlainCurve;
    if (typeof value === 'number') scrub(press, [value], field, ([next]) => this.propose(next));
    else if ('min' in value) scrub(press, [value.min, value.max], field, ([min, max]) => this.propose({ min, max }));
    else scrub(press, [value.multiplier ?? 1], anyNumber, ([multiplier]) => this.propose({ ...value, multiplier }));
  }
}
