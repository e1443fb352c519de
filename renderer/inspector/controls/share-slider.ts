import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { drags } from '../../ui/drag';
import { Control } from './control';

/** A number from 0 to 1. A whole drag is one step of undo. */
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
    }
  `;

  protected override render(): TemplateResult {
    return html`<input
      type="range"
      max="1"
      step="0.005"
      aria-label="${this.label} slider"
      .value=${live(String(this.value))}
      @pointerdown=${() => drags.dispatchEvent(new Event('start'))}
      @pointerup=${() => drags.dispatchEvent(new Event('end'))}
      @pointercancel=${() => drags.dispatchEvent(new Event('end'))}
      @input=${(event: Event) => this.propose((event.target as HTMLInputElement).valueAsNumber)}
    />`;
  }
}
