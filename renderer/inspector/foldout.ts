import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { Control } from '../controls/control';
import { baseStyles } from '../ui/base-styles';
import { icon } from '../ui/icons';

/** A titled section. Its value is its enable box, or `undefined` for none. Fires `fold` when its title is pressed. */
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
      button {
        justify-content: start;
        gap: 24px;
        width: 100%;
        height: 22px;
        padding: 0 6px;
        border-radius: 0;
        background: none;
        font-weight: 600;
      }
      button:hover {
        background: var(--hover);
      }
      .icon {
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
      .off button {
        color: var(--faint);
        font-weight: normal;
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

  protected override render(): TemplateResult {
    const toggled = (): void => {
      this.propose(!this.value);
      // A refused tick has to be taken back.
      this.requestUpdate();
    };
    return html`<section class=${this.value === false ? 'off' : ''} aria-label=${this.label}>
      <header>
        <button title=${this.help} aria-expanded=${this.open} @click=${() => this.dispatchEvent(new Event('fold'))}>
          ${icon('chevron')}${this.label}
        </button>
        ${
          this.value === undefined
            ? nothing
            : html`<input
                type="checkbox"
                aria-label="Enable ${this.label}"
                .checked=${live(this.value)}
                @change=${toggled}
              />`
        }
      </header>
      ${this.open ? html`<div class="body"><slot></slot></div>` : nothing}
    </section>`;
  }
}
