import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { Control } from './controls/control';
import { baseStyles } from '../ui/base-styles';
import { icon, iconButton } from '../ui/icons';
import { takeKey } from '../ui/keys';
import { isModalOpen } from '../ui/modal';
import { listenToWindowKeys } from '../ui/window-keys';

/** Proposes its text at each key. Ctrl+F focuses it, and Escape empties it. */
@customElement('kunai-search-box')
export class SearchBox extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        height: var(--control-height);
        padding-left: 5px;
        border-radius: var(--radius);
        background: var(--well);
        color: var(--faint);
      }
      :host(:focus-within) {
        box-shadow: inset 0 0 0 1px var(--accent);
      }
      input,
      input:focus-visible {
        flex: 1;
        padding: 0 5px 1px;
        border: 0;
        outline: 0;
        background: none;
        color: var(--text);
        font: inherit;
      }
      input::placeholder {
        color: var(--faint);
      }
      input::-webkit-search-cancel-button {
        display: none;
      }
    `,
  ];

  @query('input') private input!: HTMLInputElement;

  constructor() {
    super();
    const find = (): void => {
      this.input.select();
      this.input.focus();
    };
    listenToWindowKeys(this, (event) => isModalOpen() || takeKey(event, { 'Ctrl+f': find }));
  }

  protected override render(): TemplateResult {
    return html`${icon('search')}<input
        type="search"
        spellcheck="false"
        aria-label=${this.label}
        placeholder=${this.label}
        .value=${live(this.value)}
        @input=${() => this.propose(this.input.value)}
      />${this.value ? iconButton('close', 'Clear the search', () => this.propose('')) : nothing}`;
  }
}
