import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { exportNames, type ExportTarget } from '../../../modules/format/file-kinds';
import { runCommand } from '../../shell/commands';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { menuStyles } from '../../ui/menu-styles';

const captions: Record<ExportTarget, string> = {
  bundle: 'One file for a Babylon.js game',
  sheet: 'Frames for any engine',
  unity: 'Shuriken, with its materials',
};

@customElement('kunai-export-menu')
export class ExportMenu extends EditorView {
  static override styles = [
    baseStyles,
    menuStyles,
    css`
      .name {
        width: 84px;
        text-align: start;
      }
    `,
  ];

  protected watched(): Store[] {
    return [];
  }

  protected override render(): TemplateResult {
    const item = (target: ExportTarget): TemplateResult =>
      html`<button
        class="quiet"
        popovertarget="list"
        popovertargetaction="hide"
        @click=${() => runCommand(this.editor, `export:${target}`)}
      >
        <span class="name">${exportNames[target]}…</span><span class="caption">${captions[target]}</span>
      </button>`;
    return html`
      <button class="quiet" popovertarget="list">Export</button>
      <div id="list" popover role="group" aria-label="Export">
        ${(Object.keys(captions) as ExportTarget[]).map(item)}
      </div>
    `;
  }
}
