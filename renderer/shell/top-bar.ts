import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { MenuCommand } from '../../modules/protocol/host-api';
import { runCommand } from './commands';
import type { Store } from '../document/store';
import '../tools/export/export-menu';
import { isDesktop } from './host';
import logo from '../logo.svg';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { keepFocus } from '../ui/focus';
import { boxBeingTyped } from '../ui/typing';
import { icon, iconButton } from '../ui/icons';
import './recent-menu';

@customElement('kunai-top-bar')
export class TopBar extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --control-height: 24px;
        display: grid;
        grid-template-columns: minmax(max-content, 1fr) auto 1fr;
        align-items: center;
        gap: 12px;
        padding: 0 10px;
        background: var(--panel);
      }
      img {
        flex: none;
        width: 18px;
      }
      strong {
        flex: none;
        margin: 0 10px 0 3px;
        font-size: 13px;
        font-weight: 650;
      }
      button.file {
        padding: 0 8px;
      }
      .views {
        gap: 2px;
        padding: 2px;
        border-radius: 5px;
        background: var(--well);
      }
      .views button {
        height: 22px;
        padding: 0 10px;
      }
      .views [aria-pressed='true'] {
        background: var(--hover);
        color: var(--text);
      }
      .views [aria-pressed='true'] .icon {
        color: var(--accent);
      }
      .document {
        justify-content: end;
        gap: 6px;
        color: var(--label);
      }
      [inert] {
        visibility: hidden;
      }
      .unsaved {
        flex: none;
        color: var(--accent);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document, this.editor.files.tabs, this.editor.project, this.editor.preview, boxBeingTyped];
  }

  protected override render(): TemplateResult {
    const { document, files, project, preview } = this.editor;
    const isAtStart = files.tabs.all.length === 0;
    const run = (command: MenuCommand) => () => runCommand(this.editor, command);
    const button = (command: MenuCommand, label: string): TemplateResult =>
      html`<button class="quiet file" @click=${run(command)}>${label}</button>`;
    const presets = button('presets', 'Presets');
    const view = (comparing: boolean, label: string): TemplateResult =>
      html`<button
        class="quiet"
        aria-pressed=${preview.comparing === comparing}
        @click=${() => preview.compare(comparing)}
      >
        ${icon(comparing ? 'sideBySide' : 'single')}${label}
      </button>`;
    return html`
      <div class="row">
        <img src=${logo} alt="" /><strong>Kunai</strong>
        ${
          project.folder === undefined
            ? iconButton('openFolder', 'Open a folder', run('openFolder'))
            : iconButton('panel', project.isShown ? 'Hide the folder' : 'Show the folder', run('toggleBrowser'))
        }
        ${
          isDesktop
            ? presets
            : html`${button('new', 'New')} ${presets} ${button('open', 'Open')}
                <kunai-recent-menu></kunai-recent-menu>
                ${button('import', 'Import')} ${button('save', 'Save')} ${button('saveAs', 'Save As')}`
        }
        <kunai-export-menu></kunai-export-menu>
        <div class="row" @mousedown=${keepFocus}>
          ${iconButton('undo', 'Undo', run('undo'), !document.canUndo && !boxBeingTyped.current)}
          ${iconButton('redo', 'Redo', run('redo'), !document.canRedo)}
        </div>
      </div>
      <div class="row views" ?inert=${isAtStart}>${view(false, 'Single')} ${view(true, 'Side by side')}</div>
      <div class="row document" ?inert=${isAtStart} title=${document.path ?? 'Not saved yet'}>
        ${document.unsaved ? html`<span class="unsaved" title="Unsaved changes">•</span>` : nothing}
        <span class="ellipsis">${files.name}</span>
      </div>
    `;
  }
}
