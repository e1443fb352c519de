import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { dialogStyles } from './dialog-styles';

/** A modal that shows itself when added to the page, and leaves the page when it closes. */
@customElement('kunai-host-dialog')
export class ModalDialog extends LitElement {
  static override styles = [
    dialogStyles,
    css`
      dialog {
        padding: 0;
        border: 1px solid var(--line);
        border-radius: 8px;
        background: var(--surface);
        color: inherit;
        box-shadow: 0 12px 40px #000a;
      }
      dialog::backdrop {
        background: #0008;
      }
      form {
        width: 380px;
      }
      iframe {
        display: block;
        width: min(600px, 85vw);
        height: min(460px, 85vh);
        border: 0;
      }
    `,
  ];

  @property({ attribute: false }) content?: TemplateResult;

  /** Resolves when the dialog closes, with the value of the button that closed it or else an empty string. */
  async show(content: TemplateResult): Promise<string> {
    this.content = content;
    document.body.append(this);
    await this.updateComplete;
    const { dialog } = this;
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener('close', resolve));
    this.remove();
    return dialog.returnValue;
  }

  close(): void {
    this.dialog.close();
  }

  private get dialog(): HTMLDialogElement {
    return this.renderRoot.querySelector('dialog')!;
  }

  protected override render(): TemplateResult {
    // Keys pressed in a dialog are not the editor's shortcuts.
    return html`<dialog @keydown=${(event: Event) => event.stopPropagation()}>${this.content}</dialog>`;
  }
}
