import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { AnyValues, Fields } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { onEdit } from '../controls/control';
import type { Model } from '../document/model';
import { EditorView } from '../ui/editor-view';
import './field-row';
import { pathProperty } from './path-property';
import { shownFields } from './shown-fields';

/** A row for each field that applies. Edits go to the document, under `path`. */
@customElement('kunai-field-group')
export class FieldGroup extends EditorView {
  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 3px;
    }
  `;

  @property({ attribute: false }) fields!: Fields;
  @property({ attribute: false }) values!: AnyValues;
  @property(pathProperty) path: Path = [];

  protected watched(): Model[] {
    return [];
  }

  protected override render(): TemplateResult {
    const { document, messages } = this.editor;
    return html`${repeat(
      shownFields(this.fields, this.values),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          label=${label}
          .field=${field}
          .path=${[...this.path, name]}
          .value=${this.values[name]}
          @edit=${onEdit((value) => messages.attempt(label, () => document.setField([...this.path, name], field, value)))}
        ></kunai-field-row>`,
    )}`;
  }
}
