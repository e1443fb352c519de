import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { type AnyValues, applies, type Fields } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { onEdit } from './controls/control';
import type { Model } from '../document/model';
import { EditorView } from '../ui/editor-view';
import './field-row';
import { pathProperty, peersProperty } from './path-property';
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
  /** The values of the other selected systems. */
  @property(peersProperty) peers: readonly AnyValues[] = [];

  protected watched(): Model[] {
    return [];
  }

  protected override render(): TemplateResult {
    const { document, messages } = this.editor;
    return html`${repeat(
      shownFields(this.fields, this.values).filter(({ field }) => this.peers.every((peer) => applies(field, peer))),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          label=${label}
          .field=${field}
          .path=${[...this.path, name]}
          .value=${this.values[name]}
          .peers=${this.peers.map((peer) => peer[name])}
          .resettable=${name !== 'name'}
          @edit=${onEdit((value, part) =>
            messages.attempt(label, () => document.setSelectedField([...this.path, name], field, value, part)),
          )}
        ></kunai-field-row>`,
    )}`;
  }
}
