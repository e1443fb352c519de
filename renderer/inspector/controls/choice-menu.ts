import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { titleCase } from '../../../modules/fields/fields';
import { baseStyles } from '../../ui/base-styles';
import { Control, mixedText } from './control';

/** One word out of several. With `compact` only its arrow shows, as for the mode of a value. */
@customElement('kunai-choice-menu')
export class ChoiceMenu extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      :host {
        position: relative;
        display: flex;
      }
      :host::after {
        content: '';
        position: absolute;
        top: calc(50% - 2px);
        right: 6px;
        width: 7px;
        height: 4px;
        background: var(--label);
        clip-path: polygon(0 0, 100% 0, 50% 100%);
        pointer-events: none;
      }
      select {
        flex: 1;
        align-items: center;
        height: var(--control-height);
        min-height: 0;
        padding: 0 18px 0 6px;
        overflow: hidden;
        border: 0;
        border-radius: var(--radius);
        background: var(--hover);
        color: var(--text);
        font: inherit;
        white-space: nowrap;
        cursor: pointer;
        appearance: none;
        appearance: base-select;
      }
      select::picker-icon {
        display: none;
      }
      :host([compact]) {
        flex: none;
        width: 15px;
      }
      :host([compact])::after {
        right: 4px;
      }
      :host([compact]) select {
        padding: 0;
        background: none;
        color: transparent;
      }
      :host select:hover,
      :host([compact]) select:hover {
        background: var(--line);
      }
      ::picker(select) {
        margin: 2px 0;
        padding: 4px;
        border: 1px solid var(--line);
        border-radius: 6px;
        background: var(--raised);
        box-shadow: var(--shadow);
        appearance: base-select;
      }
      option {
        min-height: 22px;
        padding: 0 14px 0 6px;
        border-radius: var(--radius);
        background: var(--raised);
        color: var(--text);
      }
      option:hover,
      option:focus-visible {
        outline: 0;
        background: var(--line);
      }
      option::checkmark {
        content: '•' / '';
        color: var(--accent);
      }
    `,
  ];

  @property({ attribute: false }) options: readonly string[] = [];
  @property({ attribute: false }) titleOf = optionTitle;
  /** Shows a dash in place of the value. */
  @property({ type: Boolean }) mixed = false;
  @query('select') private select!: HTMLSelectElement;

  protected override render(): TemplateResult {
    const chosen = (): void => {
      this.propose(this.select.value);
      this.requestUpdate();
    };
    // A shut menu keeps the focus, and would take a letter as the start of another option.
    const typed = (event: KeyboardEvent): void => {
      if (event.target === this.select && /^\S$/.test(event.key)) event.preventDefault();
    };
    return html`<select aria-label=${this.label} @change=${chosen} @keypress=${typed}>
      ${this.mixed ? html`<option value="" disabled>${mixedText}</option>` : nothing}
      ${this.options.map((option) => html`<option value=${option}>${this.titleOf(option)}</option>`)}
    </select>`;
  }

  protected override updated(): void {
    this.select.value = this.mixed ? '' : this.value;
  }
}

export function optionTitle(option: string): string {
  return titleCase(option).replace(/\b[CG]pu\b/, (word) => word.toUpperCase());
}
