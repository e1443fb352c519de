import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { limits } from '../../../modules/base/limits';
import { InputBox } from './input-box';
import { formatNumber, parseNumber } from './number-text';
import { nudged, type NumberRules, scrub, stepFor } from './scrub';

export const anyNumber: NumberRules = { min: -limits.magnitude, max: limits.magnitude };
export const zeroToOne: NumberRules = { min: 0, max: 1 };

@customElement('kunai-number-box')
export class NumberBox extends InputBox<number> {
  static override styles = [
    InputBox.styles,
    css`
      .handle {
        flex: none;
        padding-left: 6px;
        color: var(--handle-color, var(--faint));
        font-size: 10.5px;
        line-height: var(--control-height);
        cursor: ew-resize;
        touch-action: none;
      }
    `,
  ];

  /** They bound dragging and the arrow keys. Typed values go to the document, which says what is wrong with them. */
  @property({ attribute: false }) rules = anyNumber;
  /** A short name inside the box, which drags the value. */
  @property() handle?: string;
  @property({ type: Number }) decimals?: number;

  protected format(value: number): string {
    return this.decimals === undefined ? formatNumber(value) : value.toFixed(this.decimals);
  }

  protected accept(text: string): void {
    const parsed = parseNumber(text);
    if ('problem' in parsed) this.refuse(parsed.problem);
    else this.propose(parsed.value);
  }

  protected override renderPrefix(): TemplateResult | typeof nothing {
    if (!this.handle) return nothing;
    const pressed = (press: PointerEvent): void => {
      // The box would take the focus, and with it the next shortcut.
      press.preventDefault();
      scrub(press, [this.value], this.rules, ([value]) => this.propose(value));
    };
    return html`<span class="handle" @pointerdown=${pressed}>${this.handle}</span>`;
  }

  protected override keyPressed(event: KeyboardEvent): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return super.keyPressed(event);
    event.preventDefault();
    if (this.mixed) return;
    const step = 10 ** Math.ceil(Math.log10(stepFor(this.value, this.rules)));
    const change = step * (event.shiftKey ? 10 : 1) * (event.key === 'ArrowUp' ? 1 : -1);
    this.propose(nudged(this.value, change, step, this.rules));
  }
}
