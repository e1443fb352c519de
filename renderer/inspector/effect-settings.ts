import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { plainEffectFields } from '../../modules/format/effect';
import type { Store } from '../document/store';
import './field-group';
import './loop-switch';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';

@customElement('kunai-effect-settings')
export class EffectSettings extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --label-width: 48px;
        display: grid;
        gap: 8px;
        padding: 10px 10px 12px 12px;
        background: var(--panel);
      }
      header {
        height: 16px;
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    return html`<header class="row">
        <h2 class="grow">Effect</h2>
        <kunai-loop-switch></kunai-loop-switch>
      </header>
      <kunai-field-group .fields=${plainEffectFields} .values=${this.editor.document.effect}></kunai-field-group>`;
  }
}
