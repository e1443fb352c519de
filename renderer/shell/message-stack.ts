import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { AssetWarning } from '../../modules/simulation/asset-library';
import { referencedFiles } from '../../modules/format/references';
import { relink } from './relink';
import type { Offer } from '../document/messages';
import type { Store } from '../document/store';
import type { Task } from '../document/slow-work';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';

/** Errors, warnings, questions and slow work, over the top of the viewport. */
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
        /* Clear of the gizmo tools. */
        margin: 42px 8px 8px;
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
      .message.plain {
        --tone: var(--faint);
      }
      .more {
        justify-self: end;
      }
      .task {
        justify-self: end;
        width: 280px;
      }
      [role='progressbar'] {
        height: 2px;
        margin: 3px 4px 1px 0;
        background: linear-gradient(90deg, transparent, var(--accent), transparent) 0 / 40% no-repeat var(--line);
        animation: sweep 1.2s steps(12) infinite alternate;
      }
      @keyframes sweep {
        to {
          background-position: 100%;
        }
      }
      .task span {
        display: block;
        padding-block: 0;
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

  @state() private showsAll = false;

  protected watched(): Store[] {
    return [this.editor.messages, this.editor.messages.slowWork, this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { document, messages, preview } = this.editor;
    // A file that only a nested effect names is relinked in that effect.
    const relinkButton = (
      reference: string | undefined,
      kind: AssetWarning['kind'] | 'effect',
    ): TemplateResult | undefined =>
      reference && kind !== 'animation' && referencedFiles(document.effect).includes(reference)
        ? html`<button @click=${() => relink(this.editor, reference, kind)}>Relink…</button>`
        : undefined;
    return html`
      ${this.renderError(messages.failure, () => messages.showFailure(undefined))}
      ${this.renderError(messages.refusal, () => messages.showRefusal(undefined))}
      ${[...messages.offers.values()].map((offer) => this.renderOffer(offer))}
      ${this.renderFolded([
        ...document.nestingProblems.map(({ message, lost }) =>
          this.renderWarning(message, relinkButton(lost, 'effect')),
        ),
        ...preview.assets.warnings.map(({ message, reference, kind }) =>
          this.renderWarning(message, relinkButton(reference, kind)),
        ),
        ...preview.notices.map((notice) => this.renderWarning(notice)),
      ])}
      ${messages.slowWork.tasks.map((task) => this.renderTask(task))}
    `;
  }

  private renderError(text: string | undefined, dismiss: () => void): TemplateResult | typeof nothing {
    if (text === undefined) return nothing;
    return html`<div class="message" role="alert">
      ${icon('error')}<span class="grow">${text}</span>${iconButton('close', 'Dismiss', dismiss)}
    </div>`;
  }

  /** Many would hide the effect, so only the first shows until the rest are asked for. */
  private renderFolded(warnings: TemplateResult[]): unknown {
    if (warnings.length < 3) return warnings;
    const toggle = (): void => void (this.showsAll = !this.showsAll);
    return html`${warnings[0]}
      <button class="more" aria-expanded=${this.showsAll} @click=${toggle}>
        ${this.showsAll ? 'Hide' : 'Show'} ${warnings.length - 1} more warnings
      </button>
      ${this.showsAll ? warnings.slice(1) : nothing}`;
  }

  private renderWarning(text: string, action?: TemplateResult): TemplateResult {
    return html`<div class="message" role="status">${icon('warning')}<span class="grow">${text}</span>${action}</div>`;
  }

  private renderOffer({ text, isWarning, choices, dismiss }: Offer): TemplateResult {
    return html`<div class="message ${isWarning ? '' : 'plain'}" role="group" aria-label=${text} aria-live="polite">
      ${isWarning ? icon('warning') : nothing}<span class="grow">${text}</span>
      ${Object.entries(choices).map(([label, choose]) => html`<button @click=${choose}>${label}</button>`)}
      ${dismiss && iconButton('close', 'Dismiss', dismiss)}
    </div>`;
  }

  private renderTask({ label, cancel }: Task): TemplateResult {
    return html`<div class="message plain task">
      <div class="grow">
        <span class="ellipsis">${label}…</span>
        <div role="progressbar" aria-label=${label}></div>
      </div>
      <button aria-label="Cancel: ${label}" @click=${cancel}>Cancel</button>
    </div>`;
  }
}
