import { consume } from '@lit/context';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { type AnyValues, applies, type Field, type Fields } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { onEdit } from './controls/control';
import type { Store } from '../document/store';
import { EditorView } from '../ui/editor-view';
import './field-row';
import { pathProperty, peersProperty } from './path-property';
import { conditionOf, isSought, searchContext, soughtInside } from './search';
import { labelOf } from './shown-fields';

/** A row for each field that applies, and a dim one for any other that a search asks for. Edits go to the document, under `path`. */
@customElement('kunai-field-group')
export class FieldGroup extends EditorView {
  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 3px;
    }
    .unused {
      opacity: 0.5;
    }
    p {
      margin: -1px 0 3px var(--label-width);
      color: var(--faint);
      font-size: 11px;
      line-height: 14px;
    }
  `;

  @property({ attribute: false }) fields!: Fields;
  @property({ attribute: false }) values!: AnyValues;
  @property(pathProperty) path: Path = [];
  /** The values of the other selected systems. */
  @property(peersProperty) peers: readonly AnyValues[] = [];
  @consume({ context: searchContext, subscribe: true }) @state() private query = '';

  protected watched(): Store[] {
    return [];
  }

  protected override render(): unknown {
    const rows = Object.entries(this.fields).filter(
      ([name, field]) => this.valuesLacking(field) === undefined || isSought(name, field, this.query),
    );
    return repeat(
      rows,
      ([name]) => name,
      ([name, field]) => this.renderRow(name, field),
    );
  }

  /** Those of a selected system to which the field does not apply. */
  private valuesLacking(field: Field): AnyValues | undefined {
    return [this.values, ...this.peers].find((values) => !applies(field, values));
  }

  private renderRow(name: string, field: Field): TemplateResult {
    const { document, messages } = this.editor;
    const [label, path, lacking] = [labelOf(name, field), [...this.path, name], this.valuesLacking(field)];
    const note = lacking
      ? conditionOf(field, this.fields, lacking)
      : field.kind === 'list' && soughtInside(field, this.query);
    return html`<kunai-field-row
        label=${label}
        class=${lacking ? 'unused' : nothing}
        .field=${field}
        .path=${path}
        .value=${this.values[name]}
        .peers=${this.peers.map((peer) => peer[name])}
        .resettable=${name !== 'name'}
        @edit=${onEdit((value, part) => messages.attempt(label, () => document.setSelectedField(path, field, value, part)))}
      ></kunai-field-row>
      ${note ? html`<p>${note}</p>` : nothing}`;
  }
}
