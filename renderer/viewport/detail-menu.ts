import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { detailFields } from '../../modules/format/effect';
import type { Store } from '../document/store';
import '../inspector/field-group';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';

/** The effect's detail levels and cull distance, which are saved, and the level that the preview shows. */
@customElement('kunai-detail-menu')
export class DetailMenu extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --label-width: 92px;
        display: grid;
        grid-template-columns: 250px;
        gap: 8px;
        padding-left: 4px;
      }
      div {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 3px;
        padding-top: 8px;
        border-top: 1px solid var(--line);
      }
      span {
        margin-right: auto;
        color: var(--label);
      }
      button[aria-pressed='true'] {
        background: var(--accent-wash);
        color: var(--accent);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { document, preview } = this.editor;
    const choice = (caption: string, level?: number): TemplateResult =>
      html`<button
        aria-pressed=${preview.played.detailLevel === level}
        @click=${() => preview.played.showDetailLevel(level)}
      >
        ${caption}
      </button>`;
    return html`<kunai-field-group .fields=${detailFields} .values=${document.effect}></kunai-field-group>
      <div role="group" aria-label="Preview a detail level">
        <span>Preview</span>
        ${choice('Full')} ${document.effect.detailLevels.map(({ distance }, level) => choice(`${distance} m`, level))}
      </div>`;
  }
}
