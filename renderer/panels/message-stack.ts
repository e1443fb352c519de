import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { AssetWarning } from '../../modules/geometry/asset-library';
import { isFileReference, mapReferences } from '../../modules/prefab/references';
import { messageOf } from '../document/messages';
import type { Model } from '../document/model';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';

/** Errors and warnings, over the top of the viewport. */
@customElement('kunai-message-stack')
export class MessageStack extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        z-index: 1;
        display: grid;
        gap: 4px;
        place-self: start end;
        max-width: 560px;
        max-height: 50%;
        margin: 8px;
        overflow: hidden auto;
      }
      .message {
        --tone: var(--warning);
        display: flex;
        align-items: start;
        gap: 8px;
        padding: 6px 6px 6px 10px;
        border: 1px solid color-mix(in srgb, var(--tone) 40%, var(--panel));
        border-radius: 5px;
        background: color-mix(in srgb, var(--tone) 8%, var(--panel));
      }
      .message[role='alert'] {
        --tone: var(--danger);
      }
      .message > .icon {
        margin-top: 3px;
        color: var(--tone);
      }
      span {
        padding: 2px 4px 2px 0;
        overflow-wrap: anywhere;
        user-select: text;
      }
    `,
  ];

  protected watched(): Model[] {
    return [this.editor.messages, this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { messages, preview } = this.editor;
    const relinkButton = ({ reference, kind }: AssetWarning): TemplateResult | undefined =>
      isFileReference(reference) && kind !== 'animation'
        ? html`<button @click=${() => this.relink(reference, kind)}>Relink…</button>`
        : undefined;
    return html`
      ${this.renderError(messages.failure, () => messages.showFailure(undefined))}
      ${this.renderError(messages.refusal, () => messages.showRefusal(undefined))}
      ${preview.fileWarnings.map((warning) => this.renderWarning(warning.message, relinkButton(warning)))}
      ${preview.notices.map((notice) => this.renderWarning(notice))}
    `;
  }

  private renderError(text: string | undefined, dismiss: () => void): TemplateResult | typeof nothing {
    if (text === undefined) return nothing;
    return html`<div class="message" role="alert">
      ${icon('error')}<span class="grow">${text}</span>${iconButton('close', 'Dismiss', dismiss)}
    </div>`;
  }

  private renderWarning(text: string, action?: TemplateResult): TemplateResult {
    return html`<div class="message" role="status">${icon('warning')}<span class="grow">${text}</span>${action}</div>`;
  }

  /** Every system that uses the lost file gets the new one, in one step of undo. */
  private async relink(lost: string, kind: 'image' | 'model'): Promise<void> {
    const { document, host, messages, preview } = this.editor;
    const choice = kind === 'model' ? host.chooseModel() : host.chooseImage();
    const found = await choice.catch((error: unknown) => messages.showFailure(messageOf(error)));
    if (!found) return;
    preview.reloadTextures();
    document.commit({ effect: mapReferences(document.effect, (file) => (file === lost ? found : file)) });
  }
}
