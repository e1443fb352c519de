import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { onEdit } from './controls/control';
import type { Store } from '../document/store';
import './field-row';
import { shownFields } from './shown-fields';
import type { Settings } from '../viewport/preview/settings';
import { EditorView } from '../ui/editor-view';

/** The inspector's rows, for settings of the preview. */
@customElement('kunai-settings-rows')
export class SettingsRows extends EditorView {
  static override styles = css`
    :host {
      --label-width: 92px;
      display: grid;
      grid-template-columns: 240px;
      gap: 3px;
    }
  `;

  @property({ attribute: false }) settings!: Settings;

  protected watched(): Store[] {
    return [this.settings];
  }

  protected override render(): TemplateResult {
    const { settings } = this;
    return html`${repeat(
      shownFields(settings.fields, settings.values),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          label=${label}
          .field=${field}
          .value=${settings.values[name]}
          @edit=${onEdit((value) => this.editor.messages.attempt(label, () => settings.set(name, value)))}
        ></kunai-field-row>`,
    )}`;
  }
}
