import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { baseStyles } from './base-styles';

/** A thumbnail that opens an editor beside itself. The editor exists only while it is open. */
@customElement('kunai-popup')
export class Popup extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
      }
      button,
      button:hover {
        flex: 1;
        align-items: stretch;
        padding: 0;
        overflow: hidden;
        background: var(--well);
      }
      button:hover,
      button:has(+ :popover-open) {
        outline: 1px solid var(--faint);
      }
      ::slotted(*) {
        flex: 1;
      }
      [popover] {
        inset: auto;
        margin: 4px 0;
        padding: 10px;
        overflow: visible;
        border: 1px solid var(--line);
        border-radius: 6px;
        background: var(--raised);
        color: var(--text);
        box-shadow: var(--shadow);
        position-area: var(--popup-area, bottom span-left);
        position-try-fallbacks:
          flip-block,
          left span-all;
      }
    `,
  ];

  @property() label = '';
  @property({ attribute: false }) content?: () => TemplateResult;
  @state() private open = false;

  protected override render(): TemplateResult {
    return html`
      <button popovertarget="editor" aria-label=${this.label}><slot></slot></button>
      <div
        id="editor"
        popover
        role="dialog"
        aria-label=${this.label}
        @beforetoggle=${(event: ToggleEvent) => (this.open = event.newState === 'open')}
      >
        ${this.open ? this.content?.() : nothing}
      </div>
    `;
  }
}
