import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';

/** A row for each parameter with recorded changes, and a tick for each change. */
@customElement('kunai-change-tracks')
export class ChangeTracks extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: block;
        width: 100cqw;
        max-height: 60px;
        overflow: hidden auto;
        scrollbar-width: none;
      }
      .track {
        display: grid;
        grid-template-columns: var(--names) minmax(0, 1fr);
        height: 20px;
        padding-right: var(--margin);
      }
      .name.row {
        gap: 5px;
        padding: 0 8px 0 10px;
        color: var(--label);
      }
      svg {
        color: var(--gizmo-point);
      }
      .ticks {
        width: 100%;
        height: 100%;
        stroke: currentColor;
        stroke-width: 2;
      }
    `,
  ];

  /** Of the ruler, in seconds. */
  @property({ type: Number }) length = 1;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.standIn];
  }

  protected override render(): TemplateResult[] {
    const { document, preview } = this.editor;
    return document.effect.parameters.flatMap((parameter) => {
      const ticks = preview.standIn.timesOf(parameter).map((time) => `M${time} 5V15`);
      if (ticks.length === 0) return [];
      return html`<div class="track" role="img" aria-label="Changes of ${parameter.name}">
        <span class="name row">${icon('parameters')}<span class="ellipsis">${parameter.name}</span></span>
        <svg class="ticks" viewBox="0 0 ${this.length} 20" preserveAspectRatio="none">
          <path d=${ticks.join('')} vector-effect="non-scaling-stroke" />
        </svg>
      </div>`;
    });
  }
}
