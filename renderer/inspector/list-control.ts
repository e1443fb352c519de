import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { type AnyValues, defaultsOf, type ListField } from '../../modules/fields/fields';
import { Control, onEdit } from '../controls/control';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';
import { shownFields } from './shown-fields';

/** Entries side by side in cards. Its add button sits on the line of its field's label. */
@customElement('kunai-list-control')
export class ListControl extends Control<readonly AnyValues[]> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        gap: 3px;
      }
      .add {
        position: absolute;
        top: 0;
        right: -2px;
      }
      .entry {
        display: flex;
        align-items: end;
        padding: 2px 0 5px 5px;
        border-radius: var(--radius);
        background: var(--raised);
      }
      .cells {
        display: flex;
        flex-wrap: wrap;
        gap: 3px;
      }
      kunai-field-row {
        flex: 1 1 auto;
        min-width: 46px;
      }
      .curve,
      .gradient,
      .choice,
      .text {
        flex: 3 1 84px;
      }
      .vector,
      .image,
      .list {
        flex-basis: 100%;
      }
    `,
  ];

  @property({ attribute: false }) field!: ListField;

  protected override render(): TemplateResult {
    const add = (): void => this.propose([...this.value, defaultsOf(this.field.item)]);
    return html`<span class="add">${iconButton('add', `Add to ${this.label}`, add)}</span>
      ${this.value.map((entry, index) => this.renderEntry(entry, index))}`;
  }

  private renderEntry(entry: AnyValues, index: number): TemplateResult {
    const entryLabel = `${this.label} ${index + 1}`;
    const cells = repeat(
      shownFields(this.field.item, entry),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          stacked
          class=${field.kind}
          label="${entryLabel} ${label}"
          caption=${field.unit ? `${label} (${field.unit})` : label}
          .field=${field}
          .value=${entry[name]}
          @edit=${onEdit((value) => this.propose(this.value.with(index, { ...this.value[index], [name]: value })))}
        ></kunai-field-row>`,
    );
    return html`<div class="entry">
      <div class="cells grow">${cells}</div>
      ${iconButton('close', `Remove ${entryLabel}`, () => this.propose(this.value.toSpliced(index, 1)))}
    </div>`;
  }
}
