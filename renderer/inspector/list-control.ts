import { css, type CSSResultGroup, html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { type AnyValues, defaultsOf, type Field, type ListField } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { Control, onEdit } from './controls/control';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';
import { pathProperty } from './path-property';
import { shownFields } from './shown-fields';
import { isExpression } from '../../modules/fields/values';

/** Adds, edits and removes entries, whatever their layout. Its add button sits on the line of its field's label. */
export abstract class ListControl extends Control<readonly AnyValues[]> {
  static override styles: CSSResultGroup = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 3px;
      }
      .add {
        position: absolute;
        top: 0;
        right: -2px;
      }
      .entry {
        border-radius: var(--radius);
        background: var(--raised);
      }
    `,
  ];

  @property({ attribute: false }) field!: ListField;
  @property(pathProperty) path: Path = [];

  /** Whether each label sits above its control. */
  protected abstract readonly stacked: boolean;
  protected abstract renderEntry(index: number): TemplateResult;

  protected override render(): TemplateResult {
    const last = this.value.at(-1);
    const add = (): void =>
      this.propose([...this.value, (last && this.field.following?.(last)) ?? defaultsOf(this.field.item)]);
    return html`<span class="add">${iconButton('add', `Add to ${this.label}`, add)}</span>
      ${this.value.map((_, index) => this.renderEntry(index))}`;
  }

  protected entryLabel(index: number): string {
    return `${this.label} ${index + 1}`;
  }

  protected renderRemove(index: number): TemplateResult {
    return iconButton('close', `Remove ${this.entryLabel(index)}`, () => this.propose(this.value.toSpliced(index, 1)));
  }

  protected renderFields(index: number): unknown {
    const entry = this.value[index];
    // A stacked box is too narrow to hold its unit.
    const caption = (label: string, { unit }: Field): string => (this.stacked && unit ? `${label} (${unit})` : label);
    return repeat(
      shownFields(this.field.item, entry),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          ?stacked=${this.stacked}
          class=${isExpression(entry[name]) ? 'expression' : field.kind}
          label="${this.entryLabel(index)} ${label}"
          caption=${caption(label, field)}
          .field=${field}
          .path=${[...this.path, index, name]}
          .value=${entry[name]}
          @edit=${onEdit((value) => this.propose(this.value.with(index, { ...this.value[index], [name]: value })))}
        ></kunai-field-row>`,
    );
  }
}
