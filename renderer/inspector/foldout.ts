import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { Control } from './controls/control';
import { baseStyles } from '../ui/base-styles';
import { icon, iconButton } from '../ui/icons';
import { takeKey } from '../ui/keys';

/** A titled section. Its value is its enable box, or `undefined` for none. Fires `fold` and `reset`. */
@customElement('kunai-foldout')
export class Foldout extends Control<boolean | undefined> {
  static override styles = [
    baseStyles,
    css`
      section {
        border-bottom: 1px solid var(--seam);
      }
      header {
        position: sticky;
        top: 0;
        z-index: 1;
        background: var(--raised);
      }
      .title {
        justify-content: start;
        gap: 24px;
        width: 100%;
        height: 22px;
        padding: 0 6px;
        border-radius: 0;
        background: none;
        font-weight: 600;
      }
      .title:hover {
        background: var(--hover);
      }
      .title .icon {
        width: 12px;
        color: var(--faint);
      }
      [aria-expanded='true'] .icon {
        rotate: 90deg;
      }
      input {
        position: absolute;
        top: 4px;
        left: 22px;
      }
      .off .title {
        color: var(--faint);
        font-weight: normal;
      }
      .tools {
        position: absolute;
        top: 1px;
        right: 3px;
        display: flex;
        opacity: 0;
      }
      header:is(:hover, :has(:focus-visible)) .tools {
        opacity: 1;
      }
      .body {
        isolation: isolate;
        padding: 6px 6px 8px 12px;
      }
      .off .body {
        opacity: 0.55;
      }
    `,
  ];

  @property() help = '';
  @property({ type: Boolean }) open = false;
  /** It is on in some of the selected systems only. */
  @property({ type: Boolean }) mixed = false;
  @property({ type: Boolean }) changed = false;
  @property({ type: Boolean }) copyable = false;

  protected override render(): TemplateResult {
    const toggled = (): void => {
      this.propose(this.mixed || !this.value);
      // A refused tick has to be taken back.
      this.requestUpdate();
    };
    const reset = (): void => void this.dispatchEvent(new Event('reset'));
    // The one way to cause a `copy` event, which the window's listener answers.
    const copy = (): void => void document.execCommand('copy');
    return html`<section class=${this.value === false && !this.mixed ? 'off' : ''} aria-label=${this.label}>
      <header @keydown=${(event: KeyboardEvent) => takeKey(event, { 'Alt+r': reset })}>
        <button
          class="title"
          title=${this.help}
          aria-expanded=${this.open}
          @click=${() => this.dispatchEvent(new Event('fold'))}
        >
          ${icon('chevron')}${this.label}
        </button>
        ${
          this.value === undefined
            ? nothing
            : html`<input
                type="checkbox"
                aria-label="Enable ${this.label}"
                .checked=${live(this.value)}
                .indeterminate=${live(this.mixed)}
                @change=${toggled}
              />`
        }
        <span class="tools">
          ${this.changed ? this.renderReset(reset) : nothing}
          ${this.copyable ? iconButton('duplicate', `Copy ${this.label}`, copy) : nothing}
        </span>
      </header>
      ${this.open ? html`<div class="body"><slot></slot></div>` : nothing}
    </section>`;
  }

  /** Tab passes it by, as it does a field's. */
  private renderReset(reset: () => void): TemplateResult {
    const label = `Reset ${this.label} module`;
    return html`<button class="quiet" tabindex="-1" aria-label=${label} title="${label} (Alt+R)" @click=${reset}>
      ${icon('restart')}
    </button>`;
  }
}
