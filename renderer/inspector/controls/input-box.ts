import { css, type CSSResultGroup, html, nothing, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { baseStyles } from '../../ui/base-styles';
import { forgetText, isUndone } from '../../ui/text-history';
import { Control, mixedText } from './control';
import { boxBeingTyped, type TypedBox } from '../../ui/typing';

/** A line of text that stands for a value. Enter or leaving commits it; Escape takes it back. */
export abstract class InputBox<T> extends Control<T> implements TypedBox {
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };
  static override styles: CSSResultGroup = [
    baseStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        height: var(--control-height);
        border-radius: var(--radius);
        background: var(--well);
        color: var(--text);
      }
      :host(:hover) {
        box-shadow: inset 0 0 0 1px var(--line);
      }
      :host(:focus-within) {
        box-shadow: inset 0 0 0 1px var(--accent);
      }
      input,
      input:focus-visible {
        flex: 1;
        width: 0;
        height: 100%;
        padding: 0 2px 1px 6px;
        border: 0;
        outline: 0;
        background: none;
        color: inherit;
        font: inherit;
        text-overflow: ellipsis;
      }
      input::selection {
        background: color-mix(in srgb, var(--accent) 40%, transparent);
      }
      .unit {
        display: var(--unit-display, block);
        flex: none;
        padding-right: 5px;
        color: var(--faint);
        font-size: 10.5px;
      }
    `,
  ];

  @property() unit?: string;
  /** Shows a dash in place of the value. */
  @property({ type: Boolean }) mixed = false;
  @query('input') private input!: HTMLInputElement;

  protected abstract format(value: T): string;
  /** Calls `propose` or `refuse`. */
  protected abstract accept(text: string): void;

  private get text(): string {
    return this.mixed ? '' : this.format(this.value);
  }

  private get isTyping(): boolean {
    return boxBeingTyped.current === this;
  }

  commit(): void {
    if (!this.isTyping) return;
    if (!isUndone(this.input)) this.accept(this.input.value);
    this.stopTyping();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.isTyping) this.stopTyping();
  }

  protected renderPrefix(): TemplateResult | typeof nothing {
    return nothing;
  }

  protected override render(): TemplateResult {
    return html`
      ${this.renderPrefix()}
      <input
        type="text"
        spellcheck="false"
        autocomplete="off"
        aria-label=${this.label}
        placeholder=${this.mixed ? mixedText : nothing}
        @focus=${() => this.input.select()}
        @input=${() => boxBeingTyped.set(this)}
        @blur=${() => this.commit()}
        @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
      />
      ${this.unit ? html`<span class="unit">${this.unit}</span>` : nothing}
    `;
  }

  protected override updated(): void {
    const { text } = this;
    if (this.isTyping || this.input.value === text) return;
    this.input.value = text;
    forgetText(this.input);
    if (this.shadowRoot!.activeElement === this.input) this.input.select();
  }

  protected keyPressed(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    if (event.key === 'Escape' && this.isTyping) {
      // The popup around the box stays open.
      event.preventDefault();
      this.stopTyping();
    }
    this.input.blur();
  }

  private stopTyping(): void {
    boxBeingTyped.set(undefined);
    forgetText(this.input);
    this.requestUpdate();
  }
}
