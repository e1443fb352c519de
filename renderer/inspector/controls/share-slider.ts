import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { drag } from '../../ui/drag';
import { clamp, roundTo } from '../../ui/numbers';
import { Control } from './control';

const step = 0.005;
const thumbWidth = 16;

/** A number from 0 to 1. The input draws it and takes the keys; the pointer goes through `drag`, as everywhere. */
@customElement('kunai-share-slider')
export class ShareSlider extends Control<number> {
  static override styles = css`
    :host {
      display: flex;
      flex: 2;
      min-width: 0;
    }
    input {
      flex: 1;
      min-width: 0;
      margin: 0 3px 0 0;
      accent-color: var(--accent);
      cursor: ew-resize;
      touch-action: none;
    }
  `;

  protected override render(): TemplateResult {
    return html`<input
      type="range"
      max="1"
      step=${step}
      aria-label="${this.label} slider"
      .value=${live(String(this.value))}
      @pointerdown=${(press: PointerEvent) => this.pressed(press)}
      @input=${(event: Event) => this.propose((event.target as HTMLInputElement).valueAsNumber)}
    />`;
  }

  private pressed(press: PointerEvent): void {
    const input = press.currentTarget as HTMLInputElement;
    press.preventDefault();
    input.focus({ focusVisible: false } as FocusOptions);
    const follow = ({ clientX }: PointerEvent): void => {
      const { left, width } = input.getBoundingClientRect();
      const share = clamp((clientX - left - thumbWidth / 2) / (width - thumbWidth), 0, 1);
      this.propose(roundTo(Math.round(share / step) * step, step));
    };
    drag(press, follow, { fromPress: true });
  }
}
