import type WaDialog from '@awesome.me/webawesome/dist/components/dialog/dialog.js';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { query } from 'lit/decorators.js';
import { loadWebAwesome } from './web-awesome';

export const modalStyles = css`
  wa-dialog {
    position: fixed;
    inset: 0;
    --width: fit-content;
    --spacing: 0;
  }
  wa-dialog::part(dialog) {
    overflow: hidden;
    border: 1px solid var(--line);
    background: var(--panel);
  }
  wa-dialog::part(header) {
    --control-height: 26px;
    align-items: center;
    gap: 10px;
    padding: 12px 12px 12px 18px;
    border-bottom: 1px solid var(--seam);
  }
  wa-dialog::part(header-actions) {
    gap: 10px;
  }
  wa-dialog::part(close-button__base) {
    width: var(--control-height);
    height: var(--control-height);
    border-radius: var(--radius);
    color: var(--label);
  }
  wa-dialog::part(close-button__base):hover {
    background: var(--hover);
    color: var(--text);
  }
  wa-dialog::part(body) {
    display: flex;
    flex-direction: column;
  }
`;

export function isModalOpen(): boolean {
  return [...document.body.children].some((child) => child instanceof Modal);
}

/** A dialog that is in the page only while it is open. */
export abstract class Modal extends LitElement {
  /** Whether a click beside it closes it. */
  protected readonly closesLightly: boolean = true;
  @query('wa-dialog') private frame!: WaDialog;

  /** At once, where the frame itself would wait for the next picture. */
  close(): void {
    // Closing gives the focus back, which removing alone would not.
    this.frame.dialog.close();
    this.remove();
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (!customElements.get('wa-dialog')) await loadWebAwesome();
    super.scheduleUpdate();
  }

  protected override async firstUpdated(): Promise<void> {
    await this.frame.updateComplete;
    // The frame has the role and the name, since it is what holds the content.
    this.frame.dialog.role = 'none';
    this.frame.dialog.removeAttribute('aria-labelledby');
    this.renderRoot.querySelector<HTMLElement>('[autofocus], iframe')?.focus();
  }

  /** With no title it has no header. `tools` go in the header, if they have `slot="header-actions"`. */
  protected renderFrame(title: string, body: unknown, tools?: TemplateResult): TemplateResult {
    const hidden = (event: Event): void => {
      if (event.target !== this.frame) return;
      event.preventDefault();
      this.close();
    };
    // Escape in a box or an open menu is meant for that alone.
    const keyPressed = (event: KeyboardEvent): void => {
      const isTaken = event.defaultPrevented || event.composedPath()[0] instanceof HTMLOptionElement;
      if (event.key === 'Escape' && isTaken) event.stopPropagation();
    };
    return html`<wa-dialog
      open
      role="dialog"
      aria-modal="true"
      aria-label=${title || nothing}
      label=${title}
      ?without-header=${!title}
      ?light-dismiss=${this.closesLightly}
      @wa-hide=${hidden}
      @keydown=${keyPressed}
    >
      ${tools}${body}
    </wa-dialog>`;
  }
}
