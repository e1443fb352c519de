import { css, html, LitElement, type TemplateResult } from 'lit';
import { query } from 'lit/decorators.js';
import { iconButton } from './icons';

export const sheetStyles = css`
  dialog {
    flex-direction: column;
    max-width: calc(100vw - 48px);
    max-height: calc(100vh - 48px);
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  dialog[open] {
    display: flex;
  }
  dialog::backdrop {
    background: color-mix(in srgb, var(--seam) 70%, transparent);
  }
  header {
    --control-height: 26px;
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 12px 12px 12px 18px;
    border-bottom: 1px solid var(--seam);
  }
  h1 {
    flex: 1;
    margin: 0;
    font-size: 14px;
    font-weight: 600;
  }
`;

export function isModalOpen(): boolean {
  return [...document.body.children].some(({ shadowRoot }) => shadowRoot?.querySelector(':modal'));
}

/** A large modal with a title. It is in the page only while it is open. */
export abstract class Sheet extends LitElement {
  @query('dialog') protected dialog!: HTMLDialogElement;

  /** Does nothing if one of its kind is open. */
  show(): void {
    if (!document.querySelector(this.localName)) document.body.append(this);
  }

  protected override firstUpdated(): void {
    this.dialog.showModal();
  }

  protected renderSheet(title: string, body: unknown, tools?: TemplateResult): TemplateResult {
    return html`<dialog aria-label=${title} closedby="any" @close=${() => this.remove()}>
      <header>
        <h1>${title}</h1>
        ${tools}${iconButton('close', 'Close', () => this.dialog.close())}
      </header>
      ${body}
    </dialog>`;
  }
}
