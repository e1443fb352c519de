import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { schemaOf } from '../../modules/fields/schema';
import { validate } from '../../modules/fields/validate';
import { onEdit } from '../controls/control';
import type { Model } from '../document/model';
import '../inspector/field-row';
import { shownFields } from '../inspector/shown-fields';
import { viewFields, type ViewSettings } from '../stage/view-settings';
import { EditorView } from '../ui/editor-view';

/** The rows of the viewport's View menu. */
@customElement('kunai-view-options')
export class ViewOptions extends EditorView {
  static override styles = css`
    :host {
      --label-width: 92px;
      display: grid;
      grid-template-columns: 210px;
      gap: 3px;
    }
  `;

  protected watched(): Model[] {
    return [this.editor.preview];
  }

  protected override render(): TemplateResult[] {
    const { preview, messages } = this.editor;
    return shownFields(viewFields, preview.view).map(({ name, field, label }) => {
      const change = (value: unknown): void => preview.changeView({ [name]: validate(schemaOf(field), value) });
      return html`<kunai-field-row
        label=${label}
        .field=${field}
        .value=${preview.view[name as keyof ViewSettings]}
        @edit=${onEdit((value) => messages.attempt(label, () => change(value)))}
      ></kunai-field-row>`;
    });
  }
}
