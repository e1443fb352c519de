import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { isDesktop } from './host';
import { baseStyles } from '../ui/base-styles';
import { modalStyles } from '../ui/modal';
import { Sheet } from '../ui/sheet';

/** Keys by what they do. A space parts alternatives. */
const groups: Record<string, Record<string, string>> = {
  File: {
    ...(isDesktop && { New: 'Ctrl+N' }),
    Presets: 'Ctrl+P',
    Open: 'Ctrl+O',
    'Open a folder': 'Ctrl+Shift+O',
    Save: 'Ctrl+S',
    'Save as': 'Ctrl+Shift+S',
    'Save all': 'Ctrl+Alt+S',
    'Close the tab': isDesktop ? 'Ctrl+W' : 'Alt+W',
    'Export bundle': 'Ctrl+E',
    'Export sprite sheet': 'Ctrl+Shift+E',
  },
  Edit: {
    Undo: 'Ctrl+Z',
    Redo: 'Ctrl+Shift+Z Ctrl+Y',
    Rename: 'F2',
    Duplicate: 'Ctrl+D',
    Delete: 'Delete',
    'Cut, copy, paste': 'Ctrl+X Ctrl+C Ctrl+V',
    'Search fields': 'Ctrl+F',
    'Reset a field': 'Alt+R',
    'Take back a drag': 'Escape',
    'Reorder systems': 'Alt+↑ Alt+↓',
    'Indent or outdent': 'Alt+→ Alt+←',
    'Group or ungroup': 'Ctrl+G Ctrl+Shift+G',
    'Fold or unfold': '← →',
    'Menu of a system': 'Shift+F10',
    'Solo or mute': 'S M',
  },
  Preview: {
    'Play or pause': 'Space',
    Restart: 'R',
    Burst: 'E',
    Frame: 'F',
    'Frame the selection': 'Shift+F',
    'Step back or forward': ', .',
    'Move, rotate or scale': '1 2 3',
    'Show or hide gizmos': 'G',
  },
  Window: {
    'Show or hide the folder': 'Ctrl+B',
    'Next tab': isDesktop ? 'Ctrl+Tab' : 'Alt+PageDown',
    'Previous tab': isDesktop ? 'Ctrl+Shift+Tab' : 'Alt+PageUp',
    'Next or previous panel': 'F6 Shift+F6',
    'Next or previous control': 'Tab Shift+Tab',
    'Move a focused seam': '← →',
    'This list': 'F1',
  },
};

const commandKey = navigator.userAgent.includes('Mac') ? 'Cmd' : 'Ctrl';

@customElement('kunai-shortcut-sheet')
export class ShortcutSheet extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    css`
      .groups {
        display: grid;
        grid-template-columns: repeat(2, 290px);
        gap: 20px 36px;
        padding: 18px;
        overflow: auto;
      }
      h2 {
        margin-bottom: 6px;
      }
      .row {
        height: 25px;
      }
      kbd {
        padding: 1px 6px;
        border: 1px solid var(--line);
        border-radius: var(--radius);
        background: var(--raised);
        color: var(--label);
        font: inherit;
      }
    `,
  ];

  protected override render(): TemplateResult {
    const row = ([action, keys]: [string, string]): TemplateResult =>
      html`<div class="row">
        <span class="grow">${action}</span>
        ${keys.split(' ').map((key) => html`<kbd>${key.replace('Ctrl', commandKey)}</kbd>`)}
      </div>`;
    const sections = Object.entries(groups).map(
      ([title, keys]) =>
        html`<section>
          <h2>${title}</h2>
          ${Object.entries(keys).map(row)}
        </section>`,
    );
    return this.renderFrame('Keyboard shortcuts', html`<div class="groups">${sections}</div>`);
  }
}
