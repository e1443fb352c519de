import { css, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Modal, modalStyles } from '../../ui/modal';
import { dialogStyles } from './dialog-styles';

/** A question in a form, or the file chooser. */
@customElement('kunai-host-dialog')
export class ModalDialog extends Modal {
  static override styles = [
    modalStyles,
    dialogStyles,
    css`
      form {
        width: 380px;
      }
      iframe {
        width: min(600px, 85vw);
        height: min(460px, 85vh);
        border: 0;
      }
    `,
  ];

  protected override readonly closesLightly = false;
  @property({ attribute: false }) content?: TemplateResult;
  private answer?: (value: string) => void;

  /** Resolves when the dialog closes, with the value of the button that closed it or else an empty string. */
  show(content: TemplateResult): Promise<string> {
    this.content = content;
    document.body.append(this);
    this.renderRoot.addEventListener('submit', (event) => {
      event.preventDefault();
      this.answer?.(((event as SubmitEvent).submitter as HTMLButtonElement).value);
      this.close();
    });
    return new Promise((resolve) => (this.answer = resolve));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.answer?.('');
  }

  protected override render(): TemplateResult {
    return this.renderFrame('', this.content);
  }
}
